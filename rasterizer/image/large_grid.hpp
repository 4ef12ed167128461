#pragma once

#include "rasterizer/image/image.hpp"
#include "rasterizer/platform/pages.hpp"

namespace kiln {

// A blank grid, with `spare` extra pixels after its last row. Touching a fresh image's memory 4 KiB at a
// time costs as much as decoding it, so this asks for all of it first.
template <class Pixel>
Grid<Pixel> large_grid(int width, int height, std::size_t spare = 0) {
  const std::size_t count = static_cast<std::size_t>(width) * height + spare;
  Grid<Pixel> grid;
  grid.width = width;
  grid.height = height;
  grid.pixels.reserve(count);

  make_resident(grid.pixels.data(), count * sizeof(Pixel));
  grid.pixels.resize(count);
  return grid;
}

}  // namespace kiln
