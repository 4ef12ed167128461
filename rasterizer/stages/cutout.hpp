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

// Each sample has a cutoff of its own, from a range over which alpha goes from "none of the pixel is solid"
// to "all of it is". Where the texture is magnified, that is the change of alpha across one pixel. Where a
// sharp mask is minified, it is all of 0..1.
template <int Samples>
SampleMask<Samples> solid_samples(const Object& object, std::uint32_t primitive, const Packet& packet,
                                  const Fragment& in, const Float& alpha) {
  const Surface& surface = object.surface;
  const Texture& picture = surface.texture;
  const bool has_vertex_alpha = object.mesh->translucent && has_any(object.reads, Reads::color);
  const Float tint = has_vertex_alpha ? in.color.w : Float(surface.color.w);
  const Float solid = select(tint < surface.cutoff, 1, tint);  // The alpha of an opaque texel.
  if (simd::all_lanes(alpha <= 0 || alpha >= solid)) return all_samples_of<Samples>(alpha > 0);

  const Vec2 texel = mapped_uv(picture, in) * textureSize(picture);
  const Vec2 footprint = squared_steps(texel.x) + squared_steps(texel.y);
  const Float texels_per_pixel = sqrt(max(footprint.x, footprint.y));
  const Float minified = saturate(texels_per_pixel - 1);
  const Int level = clamp((simd::bits(texels_per_pixel) >> 23) - 126, 1, max(picture.layout->levels - 1, 1));
  const Float mask_share = select(tint < surface.cutoff, 0, simd::look_up(picture.layout->mask_share, level));

  const Float share = mask_share * minified;
  const Vec2 change = squared_steps(alpha);
  // One sample cannot smooth an edge, so up to 1:1 it takes the plain test.
  const Float half_pixel = Samples == 1 ? Float(0) : 0.5f * sqrt(change.x + change.y);
  const Float low = max(min(surface.cutoff - half_pixel, surface.cutoff * (1 - share)), 0);
  const Float high = min(max(surface.cutoff + half_pixel, mix(surface.cutoff, solid, share)), solid);

  // Four samples give only five shares. Dithering gives those in between, to what is finer than a pixel.
  // It would only roughen the outline of something large, which runs from clear to solid within the block.
  const bool is_outline = simd::any_lane(alpha < 0.125f * solid) && simd::any_lane(alpha > 0.875f * solid);
  const std::uint32_t seed = seed_of(object, primitive);
  const Float offset = is_outline ? Float(0.5f) : mix(0.5f, dither(packet, seed), share);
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
