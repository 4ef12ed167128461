// The depth test. A tile first finds out which triangle each sample sees, and only then shades, once.
#pragma once

#include "rasterizer/stages/cover.hpp"

namespace kiln::stages {

// A triangle's id times two, plus one once the sample needs no more shading.
using Owner = std::int32_t;
inline constexpr Owner nobody = -1;
constexpr Owner unshaded(TriangleId id) { return 2 * id; }
constexpr Owner shaded(TriangleId id) { return 2 * id + 1; }

// At equal depth the later triangle is in front. That makes one strict order, whichever triangle comes first.
inline Mask is_in_front(const Float& depth, const Int& id, const Float& other_depth, const Int& other_id) {
  return depth > other_depth || (depth == other_depth && id > other_id);
}

template <int Samples>
struct VisibleBlock {
  Float depth[Samples];
  Int owner[Samples];

  void fill(float new_depth, Owner new_owner) {
    for_each_sample<Samples>([&](int s) {
      depth[s] = new_depth;
      owner[s] = new_owner;
    });
  }

  // The covered samples at which a triangle is in front of what is here.
  SampleMask<Samples> test(const SampleMask<Samples>& covered, const Float (&depths)[Samples],
                           Owner other) const {
    SampleMask<Samples> passed;
    for_each_sample<Samples>(
        [&](int s) { passed.at[s] = covered.at[s] && is_in_front(depths[s], other, depth[s], owner[s]); });
    return passed;
  }

  void write(const SampleMask<Samples>& where, const Float (&depths)[Samples], Owner other) {
    for_each_sample<Samples>([&](int s) {
      depth[s] = select(where.at[s], depths[s], depth[s]);
      owner[s] = select(where.at[s], Int(other), owner[s]);
    });
  }
};

template <int Samples>
struct Visibility {
  VisibleBlock<Samples> blocks[tile_blocks];
  // For each block, a depth that all its samples are known to have reached: whatever is farther is hidden.
  alignas(64) float horizon[tile_blocks];

  void clear(const TileArea& tile) {
    tile.for_each_block([&](int block) { blocks[block].fill(-INFINITY, nobody); });
    std::fill_n(horizon, tile_blocks, -INFINITY);
  }

  // The blocks of a row in which a triangle may be seen.
  Mask unhidden(int row, const RowCoverage& coverage) const {
    return coverage.touched && coverage.nearest >= simd::load(horizon + std::ptrdiff_t{blocks_across} * row);
  }

  // An opaque triangle hides what is behind the blocks that it fills.
  void raise_horizon(int row, const RowCoverage& coverage) {
    float* depths = horizon + std::ptrdiff_t{blocks_across} * row;
    const Float old = simd::load(depths);
    simd::store(select(coverage.filled, max(coverage.farthest, old), old), depths);
  }

  void measure_horizon(int block) {
    Float farthest = blocks[block].depth[0];
    for_each_sample<Samples>([&](int s) { farthest = min(farthest, blocks[block].depth[s]); });
    horizon[block] = simd::min_of_lanes(farthest);
  }
};

// The distance along the view axis that a depth stands for.
inline Float distance_at(const PassState& pass, const Float& depth) {
  return pass.orthographic ? -depth : 1 / depth;
}

}  // namespace kiln::stages
