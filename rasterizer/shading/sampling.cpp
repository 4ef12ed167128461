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

auto each_lane(int shared) {
  return [shared](int) { return shared; };
}
auto each_lane(const Int& values) {
  return [array = simd::LaneArray(values)](int lane) { return array[lane]; };
}

Packed nearest(const Texture& picture, const Vec2& uv) {
  const TextureLayout& layout = *picture.layout;
  const auto texel = [](const Float& coordinate, float size) {
    return simd::round_small(min(floor(coordinate * size), size - 1));
  };
  const Int index = texel(uv.y, layout.height[0]) * layout.stride[0] + texel(uv.x, layout.width[0]);
  const simd::LaneArray indices(index + layout.origin[0]);
  const simd::FourWords texels = simd::load_four([&](int lane) { return picture.texels + indices[lane]; });
  return {texels.word[0], texels.word[1]};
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

  const simd::LaneArray upper(index);
  const auto row_of = each_lane(stride);
  const auto above = [&](int lane) { return picture.texels + upper[lane]; };
  const auto below = [&](int lane) { return picture.texels - row_of(lane) + upper[lane]; };
  // Blocks are shaded row by row, so ask for the texels under the block below this one.
  const std::ptrdiff_t next_row = std::ptrdiff_t{2} * (upper[8] - upper[0]);
  for (const int lane : {0, 2, 8, 10}) simd::prefetch(above(lane), next_row * std::ptrdiff_t{sizeof(Texel)});

  // One 16-byte load holds a texel and its right neighbour. Blending the rows first halves the shuffling.
  const Float y_weights = simd::from_bits(y.weights);
  const auto column = [&](int lane, const Float& weights) {
    return simd::mix_halves(simd::load_quads(below, lane), simd::load_quads(above, lane),
                            simd::bits(weights));
  };
  using simd::quad_pixel;
  const simd::FourWords pair =
      simd::transpose({{column(0, quad_pixel<0>(y_weights)), column(1, quad_pixel<1>(y_weights)),
                        column(2, quad_pixel<2>(y_weights)), column(3, quad_pixel<3>(y_weights))}});
  return blend({pair.word[0], pair.word[1]}, {pair.word[2], pair.word[3]}, x.weights);
}

template <class Level>
Packed between_levels(const Texture& picture, const Vec2& uv, const Level& level, const Int& weights) {
  const Packed finer = bilinear(picture, uv, level);
  if (simd::all_lanes(weights == 0)) return finer;
  return blend(finer, bilinear(picture, uv, min(level + 1, picture.layout->levels - 1)), weights);
}

// The same number, below 16, rebuilt by branches. The processor guesses those, and so starts to fetch texels
// before the derivatives that choose the level are ready.
int guessed(int level) {
  int rebuilt = 0;
  for (const int bit : {1, 2, 4, 8}) {
    if (level & bit) asm volatile("" : "=r"(rebuilt) : "0"(rebuilt | bit));
  }
  return rebuilt;
}

// `level` is fixed-point and not negative.
Packed trilinear(const Texture& picture, const Vec2& uv, const Int& level) {
  const Int held = min(level, (picture.layout->levels - 1) * unit);
  if constexpr (traced) last_mip_level = Float(held) / unit;
  const LevelPosition position(held + LevelPosition::margin);
  const int shared = simd::first_lane(position.whole);
  if (simd::all_lanes(position.whole == shared))
    return between_levels(picture, uv, guessed(shared), position.weights);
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

Vec4 isotropic(const Texture& picture, const Vec2& uv, const Vec2& along_x, const Vec2& along_y) {
  const Float squared = max(squared_texels(picture, along_x), squared_texels(picture, along_y));
  if (simd::any_lane(squared > 1)) return unpack(trilinear(picture, wrapped(picture, uv), level_of(squared)));
  return without_levels(picture, uv);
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
  return isotropic(picture, uv, along_x, along_y);
}

KILN_FLATTEN Vec4 sample(const Texture& picture, const Vec2& uv) {
  if (picture.filter != Filter::trilinear) return without_levels(picture, uv);
  if (picture.anisotropy > 1) return anisotropic(picture, uv, dFdx(uv), dFdy(uv));
  using simd::swap_columns, simd::swap_rows;
  // Only the lengths of the derivatives matter here, so their signs need not be put right.
  return isotropic(picture, uv, uv - Vec2(swap_columns(uv.x), swap_columns(uv.y)),
                   uv - Vec2(swap_rows(uv.x), swap_rows(uv.y)));
}

KILN_FLATTEN Vec4 sample_level(const Texture& picture, const Vec2& uv, const Float& level) {
  if (picture.filter != Filter::trilinear) return without_levels(picture, uv);
  const Int fixed = simd::round_small(clamp(level, 0, TextureLayout::max_levels) * unit);
  return unpack(trilinear(picture, wrapped(picture, uv), fixed));
}

}  // namespace kiln::glsl::detail
