// Copies what the stages hold in lanes into the plain reports that a Probe takes.
#pragma once

#include "rasterizer/shading/fragment.hpp"
#include "rasterizer/stages/blocks.hpp"

namespace kiln::stages {

BlockReport start_report(const Frame& frame, const TileArea& tile, int block, const Int& ids,
                         std::span<const Mask> covered);

// Gathers the values that a traced effect reports for one block.
class WatchCollector {
 public:
  // Starts afresh with some of the block's inputs, and returns where the effect's own values are to go.
  WatchSink start(const Fragment& in, Reads inputs);
  std::span<const Watched> values() const { return values_; }

 private:
  std::vector<Watched> values_;
};

inline void store_components(const Vec4& color, float (&out)[4][lanes]) {
  for (int i = 0; i < 4; ++i) simd::store(color[i], out[i]);
}

}  // namespace kiln::stages
