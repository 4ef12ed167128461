// With four samples, a triangle can cover part of a pixel and miss its centre, where the effect runs. The UV
// there belongs to something else, such as the next tile of an atlas, so it is taken from the covered part.
//
// Doing that at every edge, as a GPU's `centroid` does, would disturb derivatives all over a mesh, and blur
// the diagonal of a picture that is drawn 1:1. So it is done only where the texture does not carry on.
#pragma once

#include "rasterizer/core/mesh_seams.hpp"
#include "rasterizer/stages/packet.hpp"

namespace kiln::stages {

// The weights of its three corners between which a triangle's texture carries on.
class SeamBounds {
 public:
  SeamBounds(const PassState& pass, const DrawState& draw, const Packet& packet, const Int& flags) {
    const auto seams_of = [&](TriangleId id) { return draw.seams[pass.triangles[id].primitive]; };
    Int seams = seams_of(packet.id);
    if (packet.spread != Spread::one) {
      std::int32_t each[lanes];
      std::transform(packet.ids, packet.ids + lanes, each, seams_of);
      seams = simd::load(each);
    }
    const Mask as_given = (flags & Triangle::swapped) == 0;
    const auto has = [&](auto flag_of, int corner) {
      return (seams & select(as_given, Int(flag_of(corner)), Int(flag_of((3 - corner) % 3)))) > 0;
    };
    // Beyond the edge opposite a corner, that corner's weight is below 0. Far past an inner edge, the
    // neighbour may have ended too. A weight above 1 is past the corner itself, where for instance a quad's
    // other half ends. The margin covers rounding.
    constexpr float margin = 1e-5f, past_neighbour = -0.5f;
    for (int corner = 0; corner < 3; ++corner) {
      lowest_[corner] = select(has(Seams::opposite, corner), margin, past_neighbour);
      highest_[corner] = select(has(Seams::through, corner), 1 - margin, INFINITY);
    }
  }

  // `weights` are those of corners 1 and 2.
  Mask hold(const Vec2& weights) const {
    const auto within = [&](int corner, const Float& weight) {
      return weight > lowest_[corner] && weight < highest_[corner];
    };
    return within(0, 1 - weights.x - weights.y) && within(1, weights.x) && within(2, weights.y);
  }

 private:
  Float lowest_[3], highest_[3];
};

// From each pixel's centre to the middle of its covered samples, which is inside the triangle as they are.
inline Vec2 centroid_offset(const SampleMask<4>& covered) {
  Int sums;  // Of x, of y and of 1, a byte each.
  for_each_sample<4>([&](int s) {
    sums += select(covered.at[s], Int(sample_eighths<4>[s].x | sample_eighths<4>[s].y << 8 | 1 << 16), 0);
  });
  return fma(Vec2(IVec2(sums & 255, (sums >> 8) & 255)), 0.125f / Float(sums >> 16), -0.5f);
}

}  // namespace kiln::stages
