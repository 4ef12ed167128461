// Finds the blocks of a tile in which blended triangles may come in the wrong order, a row of blocks at a
// time.
#pragma once

#include "rasterizer/stages/visibility.hpp"

namespace kiln::stages {

template <int Samples>
struct BlendOrder {
  BlockSet plain;                                   // Each triangle is clearly in front of all before it.
  BlockSet doubtful;                                // The other blocks that have any.
  alignas(64) std::int32_t triangles[tile_blocks];  // How many may be seen in each block.
  std::vector<BlockSet> reach;                      // For each entry, the blocks in which it may be seen.

  [[gnu::noinline]] KILN_FLATTEN void find(const PassState& pass, const TileArea& tile,
                                           std::span<const BinEntry> entries,
                                           const Visibility<Samples>& visible) {
    doubtful = plain = {};
    reach.clear();
    Float nearest[blocks_across];
    Int counts[blocks_across];
    std::fill_n(nearest, blocks_across, -INFINITY);
    for (const BinEntry& entry : entries) {
      const Cover<Samples> cover(pass.shape_of(entry), tile);
      BlockSet& blocks = reach.emplace_back();
      for (int row = cover.rows().first; row <= cover.rows().last; ++row) {
        const RowCoverage coverage = cover.row(row);
        const Mask seen = visible.unhidden(row, coverage);
        blocks.add_row(row, seen);
        doubtful.add_row(row, seen && !(coverage.farthest > nearest[row]));
        nearest[row] = select(seen, max(coverage.nearest, nearest[row]), nearest[row]);
        counts[row] = select(seen, counts[row] + 1, counts[row]);
      }
    }
    for (int row = 0; row < blocks_across; ++row) {
      simd::store(counts[row], triangles + std::ptrdiff_t{blocks_across} * row);
      plain.add_row(row, counts[row] > 0);
    }
    plain.remove(doubtful);
  }
};

}  // namespace kiln::stages
