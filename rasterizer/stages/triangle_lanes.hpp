// Between Triangle records in memory, and the same with one triangle in each lane.
// A record is four quarters of four words, and a quarter moves with one load or store.
#pragma once

#include "rasterizer/stages/stages.hpp"

namespace kiln::stages {

struct CornerLanes {
  Int x, y;
  Float depth;
  Int vertex;  // That of corner 0 has the flags.
};

// What shading needs of a Triangle.
class TriangleLanes {
 public:
  // id(lane) names each lane's triangle.
  template <Spread spread, class Id>
  static TriangleLanes load(const Triangle* triangles, const Id& id) {
    const auto quarter = [&](std::size_t i) {
      return simd::load_four<spread>(
          [&](int lane) { return reinterpret_cast<const char*>(triangles + id(lane)) + 16 * i; });
    };
    return {quarter(0), quarter(1), quarter(2)};
  }

  Int flags() const { return word(offsetof(Triangle, flagged_vertex)); }
  Int vertex(int k) const {
    const Int flagged = word(offsetof(Triangle, flagged_vertex), k);
    return k == 0 ? flagged & Triangle::index_bits : flagged;
  }
  IVec2 place(int k) const {
    constexpr std::size_t places = offsetof(Triangle, corners.place);
    return {word(places, 2 * k), word(places, 2 * k + 1)};
  }
  Vec3 depths() const { return three_floats(offsetof(Triangle, corners.depth)); }
  WeightPlanes<Float> clipped_weights() const {
    const auto plane = [&](int i) {
      return three_floats(offsetof(Triangle, clipped_weights) + i * sizeof(vec3));
    };
    return {plane(0), plane(1), plane(2)};
  }

 private:
  TriangleLanes(const FourWords& a, const FourWords& b, const FourWords& c) : quarters_{a, b, c} {}

  // The i-th word from a member's place.
  const Int& word(std::size_t offset, int i = 0) const {
    const std::size_t index = offset / 4 + i;
    return quarters_[index / 4].word[index % 4];
  }
  Vec3 three_floats(std::size_t offset) const {
    return intBitsToFloat(IVec3(word(offset, 0), word(offset, 1), word(offset, 2)));
  }

  FourWords quarters_[3];
};

// Sixteen new records, of which set-up keeps some.
class NewTriangles {
 public:
  NewTriangles(const CornerLanes& a, const CornerLanes& b, const CornerLanes& c, const Int& flags,
               const Vec2& depth_slope, const Int& draw, const Int& primitive)
      : quarters_{{a.x, a.y, b.x, b.y},
                  {c.x, c.y, simd::bits(a.depth), simd::bits(b.depth)},
                  {simd::bits(c.depth), a.vertex | flags, b.vertex, c.vertex},
                  {simd::bits(depth_slope.x), simd::bits(depth_slope.y), draw, primitive}} {}

  void write(int lane, Triangle& triangle) const {
    for (std::size_t i = 0; i < 4; ++i)
      std::memcpy(reinterpret_cast<char*>(&triangle) + 16 * i, quarters_[i][lane], 16);
  }

 private:
  simd::LaneRecords quarters_[4];
};

}  // namespace kiln::stages
