// Reading textures. Results are linear light with straight alpha.
#pragma once

#include "rasterizer/core/texture.hpp"
#include "rasterizer/shading/common.hpp"
#include "rasterizer/shading/watch.hpp"

namespace kiln::glsl {

using kiln::Filter;
using kiln::Texture;
using kiln::Wrap;

namespace detail {

// These take a texture that is set. They are compiled once per module, in sampling.cpp.
Vec4 sample(const Texture& picture, const Vec2& uv);
Vec4 sample_level(const Texture& picture, const Vec2& uv, const Float& level);
Vec4 sample_footprint(const Texture& picture, const Vec2& uv, const Vec2& along_x, const Vec2& along_y);

// Into 0..1. NaN and infinity land on an edge.
inline Float wrapped(const Float& coordinate, Wrap wrap) {
  if (wrap == Wrap::clamp) return saturate(coordinate);
  if (wrap == Wrap::repeat) return max(fract(coordinate), 0);
  return saturate(2 * abs(coordinate * 0.5f - roundEven(coordinate * 0.5f)));
}

inline Vec2 wrapped(const Texture& picture, const Vec2& uv) {
  return {wrapped(uv.x, picture.layout->wrap_u), wrapped(uv.y, picture.layout->wrap_v)};
}

// The line that called a sampling function, so that a trace can point at it.
struct Caller {
  explicit Caller(const char* file = __builtin_FILE(), int line = __builtin_LINE())
      : file(file), line(line) {}
  const char* file;
  int line;
};

inline thread_local Float last_mip_level;

inline Vec4 fetched(const Vec4& color, const Vec2& uv, const Caller& caller) {
  if constexpr (traced) {
    if (!trace.sink.receive) return color;
    Watched fetch = watched(Watched::Kind::fetch, "texture", color);
    for (const Float& more : {uv.x, uv.y, last_mip_level})
      simd::store(more, fetch.values[fetch.components++]);
    report(fetch, caller.file, caller.line);
  }
  return color;
}

}  // namespace detail

// The mip level follows from how fast uv changes between neighbouring pixels.
inline Vec4 texture(const Texture& picture, const Vec2& uv, detail::Caller caller = detail::Caller()) {
  if (!picture) return Vec4(1);
  return detail::fetched(detail::sample(picture, uv), uv, caller);
}

// Level 0 is the full picture, and each further level is half as wide. Only a trilinear texture has levels.
inline Vec4 textureLod(const Texture& picture, const Vec2& uv, const Float& level,
                       detail::Caller caller = detail::Caller()) {
  if (!picture) return Vec4(1);
  return detail::fetched(detail::sample_level(picture, uv, level), uv, caller);
}

// As texture(), with the change of uv from pixel to pixel given by hand.
inline Vec4 textureGrad(const Texture& picture, const Vec2& uv, const Vec2& along_x, const Vec2& along_y,
                        detail::Caller caller = detail::Caller()) {
  if (!picture) return Vec4(1);
  return detail::fetched(detail::sample_footprint(picture, uv, along_x, along_y), uv, caller);
}

// In texels; for a sprite sheet, of one cell.
inline vec2 textureSize(const Texture& picture, int level = 0) {
  if (!picture) return {1, 1};
  level = std::clamp(level, 0, picture.layout->levels - 1);
  return {picture.layout->width[level], picture.layout->height[level]};
}

// One texel of the full picture, counted from the bottom-left. Outside the picture the wrap mode applies.
inline Vec4 texelFetch(Texture picture, const IVec2& texel, detail::Caller caller = detail::Caller()) {
  picture.filter = Filter::nearest;
  return texture(picture, (Vec2(texel) + 0.5f) / textureSize(picture), caller);
}

}  // namespace kiln::glsl
