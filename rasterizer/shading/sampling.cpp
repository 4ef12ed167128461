// Filtering runs on 15-bit integers, two channels to a lane, and only the result becomes float.
#include "rasterizer/shading/sampling.hpp"

#include "rasterizer/shading/common.hpp"
#include "rasterizer/shading/derivatives.hpp"
#include "rasterizer/simd/gather.hpp"

namespace kiln::glsl::detail {
namespace {

// Positions between texels and between mip levels are fixed-point numbers with this many fraction bits.
constexpr int fraction_bits = 15;
constexpr int unit = 1 << fraction_bits;

// Rounding in UVs must not disturb a texture drawn 1:1. So a position within 2^−bits of a whole number counts
// as that number, and the range in between is stretched to keep the blend continuous.
template <int bits>
struct Snapped {
  static constexpr int margin = unit >> bits;

  // `position` has `margin` added already.
  explicit Snapped(const Int& position) : whole(position >> fraction_bits) {
    const Int fraction = position & (unit - 1);
    const Int weight = max(fraction + (fraction >> (bits - 1)) - 2 * margin, 0);
    weights = weight | weight << 16;
  }

  Int whole;
  Int weights;  // The same weight for both channels of a lane.
};
using TexelPosition = Snapped<9>;
using LevelPosition = Snapped<7>;

struct Packed {
  Int rg, ba;
};

Packed blend(const Packed& a, const Packed& b, const Int& weights) {
  return {simd::mix_halves(a.rg, b.rg, weights), simd::mix_halves(a.ba, b.ba, weights)};
}

Vec4 unpack(const Packed& texel) {
  constexpr float scale = 1.0f / Texel::one;
  static_assert(Texel::one * scale == 1, "opaque texels must have an alpha of exactly 1");
  return Vec4(IVec4(texel.rg & 0xffff, texel.rg >> 16, texel.ba & 0xffff, texel.ba >> 16)) * scale;
}

// Into 0..1. NaN and infinity land on an edge.
Float wrapped(const Float& coordinate, Wrap wrap) {
  if (wrap == Wrap::clamp) return saturate(coordinate);
  if (wrap == Wrap::repeat) return max(fract(coordinate), 0);
  return saturate(2 * abs(coordinate * 0.5f - roundEven(coordinate * 0.5f)));
}

Vec2 wrapped(const Texture& picture, const Vec2& uv) {
  return {wrapped(uv.x, picture.layout->wrap_u), wrapped(uv.y, picture.layout->wrap_v)};
}

// A table's entry for one mip level that all lanes share, or for each lane's own.
template <class T>
T at_level(const T (&table)[TextureLayout::max_levels], int level) {
  return table[level];
}
template <class T>
auto at_level(const T (&table)[TextureLayout::max_levels], const Int& level) {
  return simd::look_up(table, level);
}

// Each lane's texel and the one to its right.
std::pair<Packed, Packed> load_pairs(const Texel* texels, const simd::LaneArray<std::int32_t>& index) {
  const simd::FourWords pair = simd::load_four([&](int lane) { return texels + index[lane]; });
  return {{pair.word[0], pair.word[1]}, {pair.word[2], pair.word[3]}};
}

Packed nearest(const Texture& picture, const Vec2& uv) {
  const TextureLayout& layout = *picture.layout;
  const auto texel = [](const Float& coordinate, float size) {
    return simd::round_small(min(floor(coordinate * size), size - 1));
  };
  const Int index = texel(uv.y, layout.height[0]) * layout.stride[0] + texel(uv.x, layout.width[0]);
  return load_pairs(picture.texels + layout.origin[0], simd::LaneArray(index)).first;
}

template <class Level>
Packed bilinear(const Texture& picture, const Vec2& uv, const Level& level) {
  const TextureLayout& layout = *picture.layout;
  const auto position = [](const Float& coordinate, const Float& size) {
    // Counted from the border texel, so that it is never negative and truncation rounds down.
    return TexelPosition(
        simd::truncate_in_range(fma(coordinate, size * unit, unit / 2 + TexelPosition::margin)));
  };
  const TexelPosition x = position(uv.x, at_level(layout.width, level));
  const TexelPosition y = position(uv.y, at_level(layout.height, level));
  const auto stride = at_level(layout.stride, level);
  const Int index = y.whole * stride + x.whole + (at_level(layout.origin, level) - 1);

  const auto row = [&](const Texel* texels, const simd::LaneArray<std::int32_t>& indices) {
    const auto [left, right] = load_pairs(texels, indices);
    return blend(left, right, x.weights);
  };
  const simd::LaneArray upper(index);
  if constexpr (std::is_same_v<Level, int>) {
    return blend(row(picture.texels - stride, upper), row(picture.texels, upper), y.weights);
  } else {
    return blend(row(picture.texels, simd::LaneArray(index - stride)), row(picture.texels, upper), y.weights);
  }
}

template <class Level>
Packed between_levels(const Texture& picture, const Vec2& uv, const Level& level, const Int& weights) {
  const Packed finer = bilinear(picture, uv, level);
  if (simd::all_lanes(weights == 0)) return finer;
  return blend(finer, bilinear(picture, uv, min(level + 1, picture.layout->levels - 1)), weights);
}

// `level` is fixed-point and not negative.
Packed trilinear(const Texture& picture, const Vec2& uv, const Int& level) {
  const Int held = min(level, (picture.layout->levels - 1) * unit);
  if constexpr (traced) last_mip_level = Float(held) / unit;
  const LevelPosition position(held + LevelPosition::margin);
  const int shared = simd::first_lane(position.whole);
  if (simd::all_lanes(position.whole == shared)) return between_levels(picture, uv, shared, position.weights);
  return between_levels(picture, uv, position.whole, position.weights);
}

Vec4 without_levels(const Texture& picture, const Vec2& uv) {
  if constexpr (traced) last_mip_level = 0;
  const Vec2 inside = wrapped(picture, uv);
  return unpack(picture.filter == Filter::nearest ? nearest(picture, inside) : bilinear(picture, inside, 0));
}

// A float's bits are its base-2 logarithm, drawn straight between powers of two. That is within 0.05 of a
// level.
Int level_of(const Float& squared_texels_per_pixel) {
  return (simd::bits(max(squared_texels_per_pixel, 1)) - simd::bits(1)) >> (24 - fraction_bits);
}

Float squared_texels(const Texture& picture, const Vec2& step) {
  const Vec2 texels = step * vec2(picture.layout->width[0], picture.layout->height[0]);
  return dot(texels, texels);
}

// Several sharper samples along the footprint's long axis, in place of one that is blurred to its length.
[[gnu::noinline]] KILN_FLATTEN Vec4 anisotropic(const Texture& picture, const Vec2& uv, const Vec2& along_x,
                                                const Vec2& along_y) {
  const Float x = squared_texels(picture, along_x), y = squared_texels(picture, along_y);
  const Vec2 axis = select(x > y, along_x, along_y);
  // The allowance keeps a footprint that is square but for rounding at one sample.
  const Float taps = clamp(ceil(sqrt(max(x, y) / max(min(x, y), 1)) - 0.01f), 1, picture.anisotropy);
  const Int level = level_of(max(min(x, y), max(x, y) / (taps * taps)));
  Vec4 sum;
  for (int tap = 0; simd::any_lane(tap < taps); ++tap) {
    const Vec2 at = uv + axis * ((Float(tap) + 0.5f) / taps - 0.5f);
    sum += select(tap < taps, unpack(trilinear(picture, wrapped(picture, at), level)), 0);
  }
  return sum / taps;
}

}  // namespace

KILN_FLATTEN Vec4 sample_footprint(const Texture& picture, const Vec2& uv, const Vec2& along_x,
                                   const Vec2& along_y) {
  if (picture.filter != Filter::trilinear) return without_levels(picture, uv);
  if (picture.anisotropy > 1) return anisotropic(picture, uv, along_x, along_y);
  const Int level = level_of(max(squared_texels(picture, along_x), squared_texels(picture, along_y)));
  return unpack(trilinear(picture, wrapped(picture, uv), level));
}

KILN_FLATTEN Vec4 sample(const Texture& picture, const Vec2& uv) {
  return sample_footprint(picture, uv, dFdx(uv), dFdy(uv));
}

KILN_FLATTEN Vec4 sample_level(const Texture& picture, const Vec2& uv, const Float& level) {
  if (picture.filter != Filter::trilinear) return without_levels(picture, uv);
  const Int fixed = simd::round_small(clamp(level, 0, TextureLayout::max_levels) * unit);
  return unpack(trilinear(picture, wrapped(picture, uv), fixed));
}

}  // namespace kiln::glsl::detail
