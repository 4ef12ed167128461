#include "rasterizer/golden/diff_image.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>

#include "rasterizer/image/image_file.hpp"
#include "rasterizer/image/large_grid.hpp"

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

// The palette is 64 dim greys, the same in the glow, the same where ignored, and then the heat.
constexpr int greys = 64, first_glowing = greys, first_ignored = 2 * greys, first_heat = 3 * greys;

std::vector<Rgba8> palette() {
  std::vector<Rgba8> colors;
  for (int i = 0; i < first_heat; ++i) {
    const std::uint8_t grey = 16 + i % greys;
    colors.push_back({grey, grey, grey, 255});
    if (i >= first_ignored) {
      colors.back().b += 70;
    } else if (i >= first_glowing) {
      colors.back().r += 60;
    }
  }
  colors.insert(colors.end(), heat.begin(), heat.end());
  return colors;
}

// The pixel's brightness from 0 to 63, darker where it is transparent. Shifts of a whole word vectorise well.
std::uint8_t grey_of(const Rgba8& pixel) {
  const auto word = std::bit_cast<std::uint32_t>(pixel);
  const int luma = static_cast<int>((word & 255) + (word >> 7 & 510) + (word >> 16 & 255)) >> 4;
  return std::min(luma, static_cast<int>(word >> 26));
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

std::string draw_difference(const Image& actual, const Comparison& comparison,
                            const std::vector<Region>& ignore) {
  const int width = actual.width, cell = std::max({2, width / 160, actual.height / 160});
  const Grid<std::uint8_t> glow = cells_near_changes(comparison.levels, cell);
  auto picture = large_grid<std::uint8_t>(width, actual.height);
  tbb::parallel_for(0, actual.height, [&](int y) {
    std::uint8_t* row = &picture.at(0, y);
    std::transform(&actual.at(0, y), &actual.at(0, y) + width, row,
                   [](const Rgba8& pixel) { return grey_of(pixel); });
    const std::uint8_t* levels = &comparison.levels.at(0, y);
    for (int column = 0; column < glow.width; ++column) {
      if (!glow.at(column, y / cell)) continue;
      for (int x = column * cell; x < std::min(width, (column + 1) * cell); ++x) {
        row[x] = levels[x] ? first_heat + std::bit_width(levels[x]) - 1 : first_glowing + row[x];
      }
    }
    if (ignore.empty()) return;
    const std::vector<std::uint8_t> ignored = covered_in_row(ignore, y, width);
    for (int x = 0; x < width; ++x) row[x] = ignored[x] ? first_ignored + row[x] % greys : row[x];
  });
  return encode_png(picture, palette());
}

}  // namespace kiln::golden
