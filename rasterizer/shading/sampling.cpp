// A fetch has two halves: working out which texels it needs, and loading and filtering them.
// Ordinary texels are filtered as 15-bit integers, two channels to a lane, and only the result becomes float.
#include "rasterizer/shading/sampling.hpp"

#include "rasterizer/shading/common.hpp"
#include "rasterizer/shading/derivatives.hpp"
#include "rasterizer/shading/surface.hpp"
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

Packed load_texels(const Texel* texels, const std::int32_t* indices) {
  const simd::FourWords words = simd::load_four([&](int lane) { return texels + indices[lane]; });
  return {words.word[0], words.word[1]};
}

// The same three for float texels.
Vec4 blend(const Vec4& a, const Vec4& b, const Int& weights) {
  return mix(a, b, Float(weights >> 16) * (1.0f / unit));
}

Vec4 unpack(const Vec4& texel) { return texel; }

Vec4 load_texels(const FloatTexel* texels, const std::int32_t* indices) {
  const simd::FourWords words = simd::load_four([&](int lane) { return texels + indices[lane]; });
  return intBitsToFloat(IVec4(words.word[0], words.word[1], words.word[2], words.word[3]));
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

// The four texels around each lane's point in one mip level: the left ones of two rows.
struct Square {
  alignas(64) std::int32_t below[simd::lanes], above[simd::lanes];
  alignas(64) std::int32_t x_weights[simd::lanes], y_weights[simd::lanes];
};

struct Plan {
  enum class Kind { nearest, one_level, two_levels };
  Square finer, coarser;
  alignas(64) std::int32_t level_weights[simd::lanes];
  Kind kind;
};

void plan_nearest(const TextureLayout& layout, const Vec2& uv, Plan& plan) {
  const auto texel = [](const Float& coordinate, float size) {
    return simd::truncate_in_range(min(coordinate * size, size - 1));
  };
  const Int row = texel(uv.y, layout.height[0]) * layout.stride[0];
  simd::store(row + (texel(uv.x, layout.width[0]) + layout.origin[0]), plan.finer.above);
  plan.kind = Plan::Kind::nearest;
}

template <class Level>
void plan_square(const TextureLayout& layout, const Vec2& uv, const Level& level, Square& square) {
  const auto position = [](const Float& coordinate, const Float& size) {
    // Counted from the border texel, so that it is never negative and truncation rounds down.
    return TexelPosition(
        simd::truncate_in_range(fma(coordinate, size * unit, unit / 2 + TexelPosition::margin)));
  };
  const TexelPosition x = position(uv.x, at_level(layout.width, level));
  const TexelPosition y = position(uv.y, at_level(layout.height, level));
  const Int stride = at_level(layout.stride, level);
  const Int above = y.whole * stride + (x.whole + (at_level(layout.origin, level) - 1));
  simd::store(above, square.above);
  simd::store(above - stride, square.below);
  simd::store(x.weights, square.x_weights);
  simd::store(y.weights, square.y_weights);
}

void plan_finest(const Texture& picture, const Vec2& uv, Plan& plan) {
  if constexpr (traced) last_mip_level = 0;
  if (picture.filter == Filter::nearest) return plan_nearest(*picture.layout, wrapped(picture, uv), plan);
  plan_square(*picture.layout, wrapped(picture, uv), 0, plan.finer);
  plan.kind = Plan::Kind::one_level;
}

// `level` is fixed-point and not negative.
void plan_levels(const Texture& picture, const Vec2& uv, const Int& level, Plan& plan) {
  const TextureLayout& layout = *picture.layout;
  const Int held = min(level, (layout.levels - 1) * unit);
  if constexpr (traced) last_mip_level = Float(held) / unit;
  const LevelPosition position(held + LevelPosition::margin);
  const Vec2 inside = wrapped(picture, uv);
  const auto plan_both = [&](const auto& finer) {
    plan_square(layout, inside, finer, plan.finer);
    plan_square(layout, inside, min(finer + 1, layout.levels - 1), plan.coarser);
  };
  // Where a register holds the whole table, each lane's own level costs less than asking whether they agree.
  const int shared = simd::first_lane(position.whole);
  if (simd::parts > 1 && simd::all_lanes(position.whole == shared)) {
    plan_both(shared);
  } else {
    plan_both(position.whole);
  }
  simd::store(position.weights, plan.level_weights);
  plan.kind = Plan::Kind::two_levels;
}

// A float's bits are its base-2 logarithm, drawn straight between powers of two: within 0.05 of a level.
Int level_of(const Float& squared_texels_per_pixel) {
  return (simd::bits(max(squared_texels_per_pixel, 1)) - simd::bits(1)) >> (24 - fraction_bits);
}

Float squared_texels(const Texture& picture, const Vec2& step) {
  const Vec2 texels = step * vec2(picture.layout->width[0], picture.layout->height[0]);
  return dot(texels, texels);
}

void plan_footprint(const Texture& picture, const Vec2& uv, const Vec2& along_x, const Vec2& along_y,
                    Plan& plan) {
  if (picture.filter == Filter::trilinear) {
    const Float squared = max(squared_texels(picture, along_x), squared_texels(picture, along_y));
    if (simd::any_lane(squared > 1)) return plan_levels(picture, uv, level_of(squared), plan);
  }
  plan_finest(picture, uv, plan);
}

// Only the lengths of the derivatives matter here, so their signs need not be put right.
void plan_from_neighbours(const Texture& picture, const Vec2& uv, Plan& plan) {
  using simd::swap_columns, simd::swap_rows;
  plan_footprint(picture, uv, uv - Vec2(swap_columns(uv.x), swap_columns(uv.y)),
                 uv - Vec2(swap_rows(uv.x), swap_rows(uv.y)), plan);
}

Packed filter_square(const Texel* texels, const Square& square) {
  const auto below = [&](int lane) { return texels + square.below[lane]; };
  const auto above = [&](int lane) { return texels + square.above[lane]; };
  // Blocks are shaded row by row, so ask for the texels under the block below this one.
  const std::ptrdiff_t next_row = std::ptrdiff_t{2 * sizeof(Texel)} * (square.above[8] - square.above[0]);
  // Its two diagonals reach every row of texels, however the texture is turned.
  for (const int lane : {0, 3, 12, 15}) simd::prefetch(above(lane), next_row);
  for (const int lane : {5, 6, 9, 10}) simd::prefetch(below(lane), next_row);

  // One 16-byte load holds a texel and its right neighbour. Blending the rows first halves the shuffling.
  const Float y_weights = simd::from_bits(simd::load(square.y_weights));
  const auto column = [&](int lane, const Float& weights) {
    return simd::mix_halves(simd::load_quads(below, lane), simd::load_quads(above, lane),
                            simd::bits(weights));
  };
  using simd::quad_pixel;
  const simd::FourWords pair =
      simd::transpose({{column(0, quad_pixel<0>(y_weights)), column(1, quad_pixel<1>(y_weights)),
                        column(2, quad_pixel<2>(y_weights)), column(3, quad_pixel<3>(y_weights))}});
  return blend({pair.word[0], pair.word[1]}, {pair.word[2], pair.word[3]}, simd::load(square.x_weights));
}

Vec4 filter_square(const FloatTexel* texels, const Square& square) {
  const auto row = [&](const std::int32_t* lefts) {
    return blend(load_texels(texels, lefts), load_texels(texels + 1, lefts), simd::load(square.x_weights));
  };
  return blend(row(square.below), row(square.above), simd::load(square.y_weights));
}

template <class AnyTexel>
Vec4 filter(const AnyTexel* texels, const Plan& plan) {
  if (plan.kind == Plan::Kind::nearest) return unpack(load_texels(texels, plan.finer.above));
  const auto finer = filter_square(texels, plan.finer);
  if (plan.kind == Plan::Kind::one_level) return unpack(finer);
  return unpack(blend(finer, filter_square(texels, plan.coarser), simd::load(plan.level_weights)));
}

// Out of line, to keep the usual path short.
[[gnu::noinline]] KILN_FLATTEN Vec4 filter_floats(const FloatTexel* texels, const Plan& plan) {
  return filter(texels, plan);
}

Vec4 carry_out(const Texture& picture, Plan& plan) {
  simd::keep_in_memory(plan);
  const TextureLayout& layout = *picture.layout;
  if (!layout.texels) [[unlikely]]
    return filter_floats(layout.float_texels + picture.first_texel, plan);
  return filter(layout.texels + picture.first_texel, plan);
}

bool is_anisotropic(const Texture& picture) {
  return picture.anisotropy > 1 && picture.filter == Filter::trilinear;
}

// Several sharper samples along the footprint's long axis, in place of one that is blurred to its length.
[[gnu::noinline]] KILN_FLATTEN Vec4 anisotropic(const Texture& picture, const Vec2& uv, const Vec2& along_x,
                                                const Vec2& along_y) {
  const Float x = squared_texels(picture, along_x), y = squared_texels(picture, along_y);
  const Vec2 axis = select(x > y, along_x, along_y);
  // The allowance keeps a footprint that is square but for rounding at one sample.
  const Float taps = clamp(ceil(sqrt(max(x, y) / max(min(x, y), 1)) - 0.01f), 1, picture.anisotropy);
  const Float level = Float(level_of(max(min(x, y), max(x, y) / (taps * taps)))) * (1.0f / unit);
  Vec4 sum;
  for (int tap = 0; simd::any_lane(tap < taps); ++tap) {
    sum +=
        select(tap < taps, sample_level(picture, uv + axis * ((Float(tap) + 0.5f) / taps - 0.5f), level), 0);
  }
  return sum / taps;
}

}  // namespace

KILN_FLATTEN Vec4 sample_footprint(const Texture& picture, const Vec2& uv, const Vec2& along_x,
                                   const Vec2& along_y) {
  if (is_anisotropic(picture)) return anisotropic(picture, uv, along_x, along_y);
  Plan plan;
  plan_footprint(picture, uv, along_x, along_y, plan);
  return carry_out(picture, plan);
}

[[gnu::noinline]] KILN_FLATTEN Vec4 sample(const Texture& picture, const Vec2& uv) {
  if (is_anisotropic(picture)) return anisotropic(picture, uv, dFdx(uv), dFdy(uv));
  Plan plan;
  plan_from_neighbours(picture, uv, plan);
  return carry_out(picture, plan);
}

[[gnu::noinline]] KILN_FLATTEN Vec4 sample_level(const Texture& picture, const Vec2& uv, const Float& level) {
  Plan plan;
  if (picture.filter == Filter::trilinear && simd::any_lane(level > 0)) {
    plan_levels(picture, uv, simd::round_small(clamp(level, 0, TextureLayout::max_levels) * unit), plan);
  } else {
    plan_finest(picture, uv, plan);
  }
  return carry_out(picture, plan);
}

// Each step of one fetch waits for the last. Taking a half at a time through a whole batch gives the
// processor other blocks' work to do meanwhile.
KILN_FLATTEN void fetch_ahead(const Texture& picture, FragmentBatch& batch) {
  if (is_anisotropic(picture)) return;
  const Texture copy = picture;  // Which no store below can change, so it stays in registers.
  const int count = batch.count;
  Plan plans[FragmentBatch::capacity];
  for (int i = 0; i < count; ++i) plan_from_neighbours(copy, mapped_uv(copy, batch.fragments[i]), plans[i]);
  for (int i = 0; i < count; ++i) {
    FetchedAhead& fetched = batch.fragments[i].fetched;
    const int slot = fetched.count++;
    fetched.pictures[slot] = &picture;
    fetched.texels[slot] = carry_out(copy, plans[i]);
  }
}

}  // namespace kiln::glsl::detail
