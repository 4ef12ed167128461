// Files a triangle under each tile that it may touch.
#pragma once

#include "rasterizer/stages/frame.hpp"

namespace kiln::stages {

// The pixels that a triangle may touch, all inclusive and inside the image.
struct PixelBox {
  std::int32_t left, top, right, bottom;
};

// For any triangle, or a piece of a clipped one. Each tile then sorts its entries.
void bin_sorted(const Frame& frame, Worker& worker, const Triangle& shape, TriangleId id,
                const PixelBox& box);

// A small opaque triangle hides little, so its place in the order does not matter.
inline constexpr int small_triangle = 48;

inline void bin_small(const Frame& frame, Worker& worker, TriangleId id, const PixelBox& box) {
  static_assert(small_triangle <= tile_size, "it touches two tiles each way at most");
  const auto tile_of = [](std::int32_t pixel) { return static_cast<unsigned>(pixel) / tile_size; };
  Bin* bin = &worker.bins[tile_of(box.top) * frame.tile_columns + tile_of(box.left)];
  bin->small.push_back(id);
  const bool wide = tile_of(box.left) != tile_of(box.right), tall = tile_of(box.top) != tile_of(box.bottom);
  if (wide || tall) {
    if (wide) bin[1].small.push_back(id);
    if (tall) bin[frame.tile_columns].small.push_back(id);
    if (wide && tall) bin[frame.tile_columns + 1].small.push_back(id);
  }
}

}  // namespace kiln::stages
