// With four samples, a triangle can cover part of a pixel and miss its centre, where the effect runs. The UV
// there belongs to something else, such as the next tile of an atlas, so it is taken from the covered part.
//
// Doing that at every edge, as a GPU's `centroid` does, would disturb derivatives all over a mesh, and blur
// the diagonal of a picture that is drawn 1:1. So it is done only where the texture does not carry on.
#pragma once

#include "rasterizer/core/mesh_seams.hpp"
#include "rasterizer/stages/packet.hpp"

namespace kiln::stages {

// The pixels whose centres, which have these weights for corners 1 and 2, must not give the UV.
inline Mask past_seam(const PassState& pass, const DrawState& draw, const Packet& packet, const Int& flags,
                      const Vec2& weights) {
  // Beyond the edge opposite a corner, that corner's weight is below 0. The margin covers rounding.
  constexpr float on_edge = 1e-5f;
  // So far past an inner edge, the neighbour may have ended too.
  constexpr float past_neighbour = -0.5f;

  const Mask whole = packet.covered.every_sample();
  if (simd::all_lanes(whole) || packet.places) return false;
  const Mask partial = packet.covered.any_sample() && !whole;
  const Vec3 all(1 - weights.x - weights.y, weights);
  const Float least = min(min(all.x, all.y), all.z);
  if (!simd::any_lane(partial && !(least > on_edge))) return false;

  const auto seams_of = [&](TriangleId id) { return draw.seams[pass.triangles[id].primitive]; };
  Int seams = seams_of(packet.id);
  if (packet.spread != Spread::one) {
    std::int32_t each[lanes];
    std::transform(packet.ids, packet.ids + lanes, each, seams_of);
    seams = simd::load(each);
  }
  const Vec2 as_given = select((flags & Triangle::swapped) == 0, weights, weights.yx());
  // A weight above 1 is past the corner itself, where for instance a quad's other half ends.
  const auto is_past = [&](int corner, const Float& weight) {
    return ((seams & Seams::opposite(corner)) > 0 && weight < on_edge) ||
           ((seams & Seams::through(corner)) > 0 && weight > 1 - on_edge);
  };
  return partial &&
         (!(least > past_neighbour) || is_past(0, all.x) || is_past(1, as_given.x) || is_past(2, as_given.y));
}

// From each pixel's centre to the middle of its covered samples, which is inside the triangle as they are.
inline Vec2 centroid_offset(const SampleMask<4>& covered) {
  Vec3 sum;
  for_each_sample<4>([&](int s) { sum = select(covered.at[s], sum + vec3(sample_offset(s), 1), sum); });
  return sum.xy() * (1 / sum.z);
}

}  // namespace kiln::stages
