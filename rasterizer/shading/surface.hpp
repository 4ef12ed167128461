// The texture and colour that every material has.
#pragma once

#include "rasterizer/shading/common.hpp"
#include "rasterizer/shading/fragment.hpp"
#include "rasterizer/shading/sampling.hpp"

namespace kiln::glsl {

// `uv` after a texture's own scale, turn and offset.
inline Vec2 mapped(const Texture& picture, const Vec2& uv) {
  const UvMapping& mapping = picture.mapping;
  return fma(uv.x, mapping.u_axis, fma(uv.y, mapping.v_axis, mapping.offset));
}

// Where a texture lies on the surface: at the UV set that it names, with its own mapping.
inline Vec2 mapped_uv(const Texture& picture, const Fragment& in) {
  return mapped(picture, picture.mapping.set == 0 ? in.uv : in.uv2);
}

inline Vec4 texture(const Texture& picture, const Fragment& in, detail::Caller caller = detail::Caller()) {
  if (!picture) return Vec4(1);
  for (int i = 0; i < in.fetched.count; ++i) {
    if (in.fetched.pictures[i] == &picture) [[likely]]
      return in.fetched.texels[i];
  }
  return texture(picture, mapped_uv(picture, in), caller);
}

namespace detail {

// Adds a texture that is set to each fragment's FetchedAhead. Defined in sampling.cpp.
void fetch_ahead(const Texture& picture, FragmentBatch& batch);

}  // namespace detail

// The material's texture times its colour and the vertex colour.
inline Vec4 surface_color(const Fragment& in, detail::Caller caller = detail::Caller()) {
  const Texture& picture = in.object->surface.texture;
  if (!picture) return in.color;
  return in.color * texture(picture, in, caller);
}

// The same, with the texture read at other UVs.
inline Vec4 surface_color(const Fragment& in, const Vec2& uv, detail::Caller caller = detail::Caller()) {
  const Texture& picture = in.object->surface.texture;
  if (!picture) return in.color;
  return in.color * texture(picture, mapped(picture, uv), caller);
}

// What texture(picture, in) reads of a fragment.
inline Reads texture_reads(const Texture& picture) {
  if (!picture) return Reads::nothing;
  const Reads uv = picture.mapping.set == 0 ? Reads::uv : Reads::uv2;
  return picture.filter == Filter::trilinear ? uv | Reads::derivatives : uv;
}

// What surface_color(in) reads of a fragment.
inline Reads surface_reads(const Object& object) {
  return Reads::color | Reads::texel | texture_reads(object.surface.texture);
}

}  // namespace kiln::glsl
