#pragma once

#include "rasterizer/stages/samples.hpp"

namespace kiln::stages {

// A block of pixels to be shaded, and the triangle in each lane.
struct Packet {
  alignas(64) TriangleId ids[lanes];  // Unless the spread is one.
  SampleMask<4> covered;              // With one sample a pixel, only the first is set.
  TriangleId id;
  Spread spread;
  int block;
  int left, top;
  const Vec2* places;  // In place of the pixels' centres, measured from `left` and `top`. Usually null.

  template <int Samples>
  void describe(const TileArea& tile, int new_block, TriangleId new_id, Spread new_spread,
                const SampleMask<Samples>& samples) {
    for_each_sample<Samples>([&](int s) { covered.at[s] = samples.at[s]; });
    id = new_id;
    spread = new_spread;
    block = new_block;
    left = tile.left_of(block);
    top = tile.top_of(block);
  }

  template <int Samples>
  SampleMask<Samples> samples() const {
    SampleMask<Samples> mask;
    for_each_sample<Samples>([&](int s) { mask.at[s] = covered.at[s]; });
    return mask;
  }
  Int lane_ids() const { return spread == Spread::one ? Int(id) : simd::load(ids); }
};

// The centres of the pixels of the block that starts here.
inline Vec2 lane_centres(int left, int top) {
  return Vec2(IVec2(simd::load(simd::lane_columns) + left, simd::load(simd::lane_rows) + top)) + 0.5f;
}

}  // namespace kiln::stages
