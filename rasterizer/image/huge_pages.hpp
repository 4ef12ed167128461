#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

#include "rasterizer/image/image.hpp"

namespace kiln {

// Touching a fresh image's memory 4 KiB at a time costs as much as decoding it, so ask for larger pages.
inline void* prefer_huge_pages(void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = 2 << 20;
  const std::size_t lead_in = -reinterpret_cast<std::uintptr_t>(memory) % huge_page;
  if (memory && size >= lead_in + huge_page) {
    madvise(static_cast<char*>(memory) + lead_in, (size - lead_in) / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
  return memory;
}

inline void* malloc_huge(std::size_t size) { return prefer_huge_pages(std::malloc(size), size); }

// A blank grid in such pages, with `spare` extra pixels after its last row.
template <class Pixel>
Grid<Pixel> large_grid(int width, int height, std::size_t spare = 0) {
  const std::size_t count = static_cast<std::size_t>(width) * height + spare;
  Grid<Pixel> grid;
  grid.width = width;
  grid.height = height;
  grid.pixels.reserve(count);
  prefer_huge_pages(grid.pixels.data(), count * sizeof(Pixel));
  grid.pixels.resize(count);
  return grid;
}

}  // namespace kiln
