#pragma once

#include <sys/mman.h>

#include <cstdint>

#include "rasterizer/image/image.hpp"

namespace kiln {

// A blank grid, with `spare` extra pixels after its last row. Touching a fresh image's memory 4 KiB at a
// time costs as much as decoding it, so this asks for huge pages first.
template <class Pixel>
Grid<Pixel> large_grid(int width, int height, std::size_t spare = 0) {
  const std::size_t count = static_cast<std::size_t>(width) * height + spare;
  Grid<Pixel> grid;
  grid.width = width;
  grid.height = height;
  grid.pixels.reserve(count);

  constexpr std::size_t huge_page = 2 << 20;
  char* const memory = reinterpret_cast<char*>(grid.pixels.data());
  const std::size_t size = count * sizeof(Pixel),
                    lead_in = -reinterpret_cast<std::uintptr_t>(memory) % huge_page;
  if (size >= lead_in + huge_page) madvise(memory + lead_in, size - lead_in, MADV_HUGEPAGE);
  grid.pixels.resize(count);
  return grid;
}

}  // namespace kiln
