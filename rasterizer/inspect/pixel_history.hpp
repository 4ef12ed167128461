// What one pass does to a few pixels.
#pragma once

#include "rasterizer/inspect/explanation.hpp"

namespace kiln {

struct PixelHistory {
  std::vector<ExplainedFragment> fragments;  // Of their names, only the effect's is filled in.
  std::vector<Subpixel> subpixels;
};

// For a square of pixels, in a list that has had its prepasses. Only the tiles under the square are drawn.
PixelHistory trace_pixels(Renderer& renderer, const DrawList& list, Targets& targets, ivec2 corner, int side);

}  // namespace kiln
