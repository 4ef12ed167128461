// From the blended fragments of each tile to Target::layers.
#pragma once

#include "rasterizer/pipeline/targets.hpp"
#include "rasterizer/stages/pass_state.hpp"

namespace kiln {

class LayerSorter {
 public:
  explicit LayerSorter(const PassState& pass);

  // Leaves `fragments` empty. Different tiles may be taken at the same time.
  void take(int tile, std::vector<BlendedFragment>& fragments);
  void join(BlendedLayers& layers) const;

 private:
  struct Tile {
    std::vector<std::int32_t> first;  // For each pixel, an index into `layers`, or −1.
    std::vector<BlendedLayer> layers;
  };

  const PassState& pass_;
  std::vector<Tile> tiles_;
};

}  // namespace kiln
