// Files a triangle under each tile that it may touch.
#pragma once

#include "rasterizer/stages/pass_state.hpp"

namespace kiln::stages {

// The pixels that a triangle may touch, all inclusive and inside the image.
struct PixelBox {
  std::int32_t left, top, right, bottom;
};

// For any triangle. A `piece` stands in for its shape. Each tile then sorts its entries.
void bin_sorted(const PassState& pass, Worker& worker, const Triangle& triangle, const Shape2D* piece,
                TriangleId id, const PixelBox& box);

// A small opaque triangle hides little, so its place in the order does not matter.
inline constexpr int small_triangle = 48;

inline void bin_small(const PassState& pass, Worker& worker, TriangleId id, const PixelBox& box) {
  static_assert(small_triangle <= tile_size, "it touches two tiles each way at most");
  const auto tile_of = [](std::int32_t pixel) { return static_cast<unsigned>(pixel) / tile_size; };
  Bin* bin = &worker.bins[tile_of(box.top) * pass.tile_columns + tile_of(box.left)];
  bin->small.push_back(id);
  const bool wide = tile_of(box.left) != tile_of(box.right), tall = tile_of(box.top) != tile_of(box.bottom);
  if (wide || tall) {
    if (wide) bin[1].small.push_back(id);
    if (tall) bin[pass.tile_columns].small.push_back(id);
    if (wide && tall) bin[pass.tile_columns + 1].small.push_back(id);
  }
}

}  // namespace kiln::stages
