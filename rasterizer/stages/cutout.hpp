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

// The lowest and highest alpha that the finest level has under each lane's fetch from a coarser one.
inline Vec2 alpha_range(const Texture& picture, const Vec2& uv, const Int& level) {
  const TextureLayout& layout = *picture.layout;
  const Vec2 size(simd::look_up(layout.width, level), simd::look_up(layout.height, level));
  const IVec2 square(floor(glsl::detail::wrapped(picture, uv) * size - 0.5f));
  const simd::LaneArray indices(square.y * simd::look_up(layout.stride, level) + square.x +
                                simd::look_up(layout.origin, level));
  std::int32_t both[lanes];
  for (int lane = 0; lane < lanes; ++lane)
    both[lane] = std::bit_cast<std::uint16_t>(layout.alpha_ranges[picture.first_texel + indices[lane]]);
  return Vec2(IVec2(simd::load(both) & 255, simd::load(both) >> 8)) * (1.0f / 255);
}

// Each sample has a cutoff of its own, from a range over which alpha goes from "none of the pixel is solid"
// to "all of it is". Along a gradient, that is the change of alpha across one pixel. Where a pixel holds
// texels of two very different alphas, one each side of the cutoff, it runs from the one to the other.
template <int Samples>
SampleMask<Samples> solid_samples(const Object& object, std::uint32_t primitive, const Packet& packet,
                                  const Fragment& in, const Float& alpha) {
  const Surface& surface = object.surface;
  const Texture& picture = surface.texture;
  const bool has_vertex_alpha = object.mesh->translucent && has_any(object.reads, Reads::color);
  const Float tint = has_vertex_alpha ? in.color.w : Float(surface.color.w);
  const Float solid = select(tint < surface.cutoff, 1, tint);  // The alpha of an opaque texel.
  if (simd::all_lanes(alpha <= 0 || alpha >= solid)) return all_samples_of<Samples>(alpha > 0);

  const Vec2 uv = mapped_uv(picture, in), texel = uv * textureSize(picture);
  const Vec2 footprint = squared_steps(texel.x) + squared_steps(texel.y);
  const Float texels_per_pixel = sqrt(max(footprint.x, footprint.y));
  Vec2 range(surface.cutoff);
  Float is_mask = 0;  // It fades in with the contrast, and as the texture shrinks.
  if (picture.layout->alpha_ranges && simd::any_lane(texels_per_pixel > 1)) {
    const Int coarser_level =
        clamp((simd::bits(texels_per_pixel) >> 23) - 126, 1, picture.layout->levels - 1);
    const Vec2 under = alpha_range(picture, uv, coarser_level) * tint;
    const Mask is_mixed = under.x < surface.cutoff && under.y >= surface.cutoff;
    is_mask =
        select(is_mixed, saturate(4 * (under.y - under.x) / solid - 1) * saturate(texels_per_pixel - 1), 0);
    range = mix(range, under, is_mask);
  }
  // One sample cannot smooth an edge, so up to 1:1 it takes the plain test.
  const Vec2 change = squared_steps(alpha);
  const Float half_pixel = Samples == 1 ? Float(0) : 0.5f * sqrt(change.x + change.y) * (1 - is_mask);
  const Float low = max(min(surface.cutoff - half_pixel, range.x), 0);
  const Float high = min(max(surface.cutoff + half_pixel, range.y), solid);

  // Four samples give only five shares. Dithering gives those in between, to what is finer than a pixel.
  // It would only roughen the outline of something large, which runs from clear to solid within the block.
  const Float margin = 0.125f * (high - low);
  const bool is_outline = simd::any_lane(alpha < low + margin) && simd::any_lane(alpha > high - margin);
  const std::uint32_t seed = seed_of(object, primitive);
  const Float offset = is_outline ? Float(0.5f) : mix(0.5f, dither(packet, seed), is_mask);
  SampleMask<Samples> kept;
  for_each_sample<Samples>([&](int s) {
    const int rank = int((seed >> 30) + s) % Samples;
    kept.at[s] = !(alpha < fma((offset + rank) * (1.0f / Samples), high - low, low));
  });
  return kept;
}

// The pixels of packet i that are dropped whole.
inline Mask dropped_pixels(const DrawState& draw, AlphaTest test, const Batch& batch, int i) {
  const Mask& discarded = batch.fragments[i].discarded;
  if (test == AlphaTest::none || test == AlphaTest::textured) return discarded;
  return discarded || batch.colors[i].w < draw.object.surface.cutoff;
}

}  // namespace kiln::stages
