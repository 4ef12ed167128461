#include "rasterizer/golden/diff_image.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>

namespace kiln::golden {
namespace {

// A colour for each doubling: 1, 2-3, 4-7, ..., 128-255. report.css repeats them in its legend.
constexpr std::array<Rgba8, 8> heat{{{255, 245, 130, 255},
                                     {255, 215, 50, 255},
                                     {255, 170, 20, 255},
                                     {255, 120, 20, 255},
                                     {255, 60, 40, 255},
                                     {255, 40, 120, 255},
                                     {245, 60, 210, 255},
                                     {200, 110, 255, 255}}};

// From 16 to 79, as seen over mid-grey.
Rgba8 dimmed(Rgba8 pixel) {
  const int luma = (54 * pixel.r + 183 * pixel.g + 19 * pixel.b) >> 8;
  const auto grey = static_cast<std::uint8_t>(16 + ((luma * pixel.a + 128 * (255 - pixel.a)) >> 10));
  return {grey, grey, grey, 255};
}

// One value for each cell of the image: whether it or a neighbour holds a change.
Grid<std::uint8_t> cells_near_changes(const Grid<std::uint8_t>& levels, int cell) {
  Grid<std::uint8_t> changed((levels.width + cell - 1) / cell, (levels.height + cell - 1) / cell);
  Grid<std::uint8_t> near = changed;
  tbb::parallel_for(0, changed.height, [&](int row) {
    std::vector<std::uint8_t> columns(levels.width);
    for (int y = row * cell; y < std::min(levels.height, (row + 1) * cell); ++y) {
      std::transform(columns.begin(), columns.end(), &levels.at(0, y), columns.begin(), std::bit_or());
    }
    for (int x = 0; x < levels.width; ++x) {
      if (columns[x]) changed.at(x / cell, row) = 1;
    }
  });
  for (int y = 0; y < near.height; ++y) {
    for (int x = 0; x < near.width; ++x) {
      if (!changed.at(x, y)) continue;
      for (int j = std::max(y - 1, 0); j < std::min(y + 2, near.height); ++j) {
        for (int i = std::max(x - 1, 0); i < std::min(x + 2, near.width); ++i) near.at(i, j) = 1;
      }
    }
  }
  return near;
}

}  // namespace

Image draw_difference(Image actual, const Comparison& comparison, const std::vector<Region>& ignore) {
  const int width = actual.width, cell = std::max({2, width / 160, actual.height / 160});
  const Grid<std::uint8_t> glow = cells_near_changes(comparison.levels, cell);
  tbb::parallel_for(0, actual.height, [&](int y) {
    Rgba8* row = &actual.at(0, y);
    std::transform(row, row + width, row, dimmed);
    if (!ignore.empty()) {
      const std::vector<std::uint8_t> ignored = covered_in_row(ignore, y, width);
      for (int x = 0; x < width; ++x) row[x].b += 70 * ignored[x];
    }
    const std::uint8_t* levels = &comparison.levels.at(0, y);
    for (int column = 0; column < glow.width; ++column) {
      if (!glow.at(column, y / cell)) continue;
      for (int x = column * cell; x < std::min(width, (column + 1) * cell); ++x) {
        row[x].r += 60;
        if (levels[x]) row[x] = heat[std::bit_width(levels[x]) - 1];
      }
    }
  });
  return actual;
}

}  // namespace kiln::golden
