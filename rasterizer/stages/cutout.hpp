// Which samples a shaded fragment keeps.
//
// An effect runs once for a pixel, so a plain alpha test keeps all of its samples or none. That makes jagged
// edges, and a fence vanishes as soon as its mip level's alpha falls below the cutoff. So where alpha comes
// from a texture, it is read as the share of the pixel that is solid. discard_edges.hpp smooths the rest.
#pragma once

#include "rasterizer/shading/surface.hpp"
#include "rasterizer/stages/batch.hpp"

namespace kiln::stages {

// How a draw's fragments are dropped, besides by the effect's own discard.
enum class AlphaTest {
  none,
  computed,   // Below the cutoff. The alpha is not known to come from a texture.
  pixel_art,  // Below the cutoff, for whole pixels.
  textured,   // See solid_samples().
};

inline AlphaTest alpha_test_of(const Surface& surface) {
  const Texture& picture = surface.texture;
  if (surface.alpha != Alpha::cutout) return AlphaTest::none;
  const bool may_cut = surface.cutoff > 0 && surface.cutoff <= 1;
  if (!picture || picture.layout->opaque || !may_cut) return AlphaTest::computed;
  return picture.filter == Filter::nearest ? AlphaTest::pixel_art : AlphaTest::textured;
}

// The length of the step from a pixel to its neighbours across and down, squared.
inline Vec2 squared_steps(const Float& value) {
  const Vec2 steps = value - Vec2(simd::swap_columns(value), simd::swap_rows(value));
  return steps * steps;
}

// Keeps stacked layers from choosing the same samples. It comes from where a triangle is, and not from its
// number, so that adding an object to a scene changes no other.
inline std::uint32_t seed_of(const Object& object, std::uint32_t primitive) {
  const auto hash = [](const vec3& point) {
    std::uint32_t sum = 0;
    for (int i = 0; i < 3; ++i)
      sum = (sum ^ sum >> 15 ^ std::bit_cast<std::uint32_t>(point[i] + 0.0f) >> 8) * 0x9e3779b9;
    return sum;
  };
  std::uint32_t seed = hash(object.placement.origin);
  for (std::size_t k = 0; k < 3; ++k)
    seed += hash(object.mesh->positions[object.mesh->indices[std::size_t{3} * primitive + k]]);
  return seed;
}

// 256 values that are spread evenly over 0..1 in any 16×16 pixels: Bayer's matrix within a block, and again
// from block to block. The seed moves them all along.
inline Float dither(const Packet& packet, std::uint32_t seed) {
  static constexpr std::int32_t order[lanes] = {0, 8, 12, 4, 2, 10, 14, 6, 3, 11, 15, 7, 1, 9, 13, 5};
  const int column = packet.left / block_size, row = packet.top / block_size;
  const int of_block = order[(column & 1) + 2 * (row & 1) + 2 * (column & 2) + 4 * (row & 2)];
  return (Float((simd::load(order) * 16 + (of_block + int(seed >> 22))) & 255) + 0.5f) * (1.0f / 256);
}

// Whether alphas lie near both ends of a range, as they do at the outline of something large.
inline bool spans(const Float& alpha, const Float& low, const Float& high) {
  const Float margin = 0.125f * (high - low);
  return simd::any_lane(alpha < low + margin) && simd::any_lane(alpha > high - margin);
}

// The four texels of a mip level that each lane's fetch reads.
class MipSquares {
 public:
  MipSquares(const Texture& picture, const Vec2& uv, const Int& level)
      : picture_(picture), layout_(*picture.layout), level_(level) {
    const Vec2 size(simd::look_up(layout_.width, level), simd::look_up(layout_.height, level));
    corner_ = IVec2(floor(glsl::detail::wrapped(picture, uv) * size - 0.5f));
  }

  // The lowest and highest alpha that the finest level has under them.
  Vec2 alpha_range() const {
    const Int both = each_lane(corner_, level_, [&](std::size_t texel) {
      return std::bit_cast<std::uint16_t>(layout_.alpha_ranges[texel]);
    });
    return Vec2(IVec2(both & 255, both >> 8)) * (1.0f / 255);
  }

  // The alphas of the 4×4 texels round one lane's square.
  Float alphas_around(int lane) const {
    const int level = LaneArray(level_)[lane];
    const IVec2 texels(simd::load(simd::lane_columns) + (LaneArray(corner_.x)[lane] - 1),
                       simd::load(simd::lane_rows) + (LaneArray(corner_.y)[lane] - 1));
    const IVec2 inside(clamp(texels.x, -1, int(layout_.width[level])),
                       clamp(texels.y, -1, int(layout_.height[level])));
    return intBitsToFloat(each_lane(inside, level, [&](std::size_t texel) {
      return std::bit_cast<std::int32_t>(layout_.texels ? float(layout_.texels[texel].a) * (1.0f / Texel::one)
                                                        : layout_.float_texels[texel].a);
    }));
  }

 private:
  template <class Read>
  Int each_lane(const IVec2& texel, const Int& level, Read read) const {
    const LaneArray indices(texel.y * simd::look_up(layout_.stride, level) + texel.x +
                            simd::look_up(layout_.origin, level));
    std::int32_t values[lanes];
    for (int lane = 0; lane < lanes; ++lane) values[lane] = read(picture_.first_texel + indices[lane]);
    return simd::load(values);
  }

  const Texture& picture_;
  const TextureLayout& layout_;
  Int level_;
  IVec2 corner_;
};

// Each sample has a cutoff of its own, from a range over which alpha goes from "none of the pixel is solid"
// to "all of it is". Along a gradient, that is the change of alpha across one pixel. Where a pixel holds
// texels of two very different alphas, one each side of the cutoff, it runs from the one to the other.
template <int Samples>
SampleMask<Samples> solid_samples(const Object& object, std::uint32_t primitive, const Packet& packet,
                                  const Fragment& in, const Float& alpha) {
  const Texture& picture = object.surface.texture;
  const float cutoff = object.surface.cutoff;
  const bool has_vertex_alpha = object.mesh->translucent && has_any(object.reads, Reads::color);
  const Float tint = has_vertex_alpha ? in.color.w : Float(object.surface.color.w);
  const Float solid = select(tint < cutoff, 1, tint);  // The alpha of an opaque texel.
  if (simd::all_lanes(alpha <= 0 || alpha >= solid)) return all_samples_of<Samples>(alpha > 0);

  const Vec2 uv = mapped_uv(picture, in), texel = uv * textureSize(picture);
  const Vec2 footprint = squared_steps(texel.x) + squared_steps(texel.y);
  const Float texels_per_pixel_squared = max(footprint.x, footprint.y);
  Vec2 range(cutoff);
  Float is_mask = 0, offset = 0.5f;
  if (picture.layout->alpha_ranges && simd::any_lane(texels_per_pixel_squared > 1)) {
    const bool is_outline = spans(alpha, 0, solid);
    const Int coarser_level =
        clamp((simd::bits(texels_per_pixel_squared) - (125 << 23)) >> 24, 1, picture.layout->levels - 1);
    const MipSquares squares(picture, uv, coarser_level);
    const Vec2 under = is_outline ? Vec2(0, tint) : squares.alpha_range() * tint;
    // It fades in with the contrast, and as the texture shrinks.
    is_mask =
        select(under.x < cutoff && under.y >= cutoff,
               saturate(4 * (under.y - under.x) / solid - 1) * saturate(texels_per_pixel_squared - 1), 0);
    range = mix(range, under, is_mask);
    // Four samples give only five shares. Dithering gives those in between, but would roughen an outline,
    // which may pass through this block or just beside it.
    const unsigned partial = simd::lane_bits(is_mask > 0 && alpha > range.x && alpha < range.y);
    if (!is_outline && partial != 0 && !spans(alpha, range.x, range.y) &&
        !spans(squares.alphas_around(std::countr_zero(partial)), 0, 1))
      offset = mix(0.5f, dither(packet, seed_of(object, primitive)), is_mask);
  }
  // One sample cannot smooth an edge, so up to 1:1 it takes the plain test.
  if (Samples == 1) return all_samples_of<Samples>(!(alpha < mix(range.x, range.y, offset)));

  const Vec2 change = squared_steps(alpha);
  const Float half_pixel = 0.5f * sqrt(change.x + change.y) * (1 - is_mask);
  const Float low = max(min(cutoff - half_pixel, range.x), 0);
  const Float step = (min(max(cutoff + half_pixel, range.y), solid) - low) * (1.0f / Samples);
  const int first_rank = int(seed_of(object, primitive) >> 30);
  SampleMask<Samples> kept;
  for_each_sample<Samples>(
      [&](int s) { kept.at[s] = !(alpha < fma(offset + (first_rank + s) % Samples, step, low)); });
  return kept;
}

// The pixels of packet i that are dropped whole.
inline Mask dropped_pixels(const DrawState& draw, AlphaTest test, const Batch& batch, int i) {
  const Mask& discarded = batch.fragments[i].discarded;
  if (test == AlphaTest::none || test == AlphaTest::textured) return discarded;
  return discarded || batch.colors[i].w < draw.object.surface.cutoff;
}

}  // namespace kiln::stages
