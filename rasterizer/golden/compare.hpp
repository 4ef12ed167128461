#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "rasterizer/core/vector.hpp"
#include "rasterizer/image/full_depth.hpp"
#include "rasterizer/image/tolerance.hpp"

namespace kiln::golden {

// If the sizes differ, the figures are for the top-left part that the images share.
struct Comparison {
  bool passed = false;
  ivec2 expected_size, actual_size;
  int bits = 8;  // Per channel.

  std::int64_t compared = 0;   // Pixels that are not ignored.
  std::int64_t different = 0;  // Of those, the ones off by more than the threshold,
  std::int64_t tolerated = 0;  // and the ones off by no more than it.
  Region bounds;               // Around the different pixels.

  double largest = 0;  // In any channel, where 255 is full scale.
  ivec2 worst;         // The first pixel that is off by that much, and its channels as stored.
  std::array<int, 4> worst_expected{}, worst_actual{};

  std::optional<double> ssim;  // If the tolerance asks for it.

  // For each pixel of the actual image: its difference rounded up if it counts as different, otherwise 0.
  Grid<std::uint8_t> levels;

  bool same_size() const { return expected_size.x == actual_size.x && expected_size.y == actual_size.y; }
};

// For 8 and 16 bits. Alpha counts; the colour of a fully transparent pixel does not.
template <class Channel>
Comparison compare(const Grid<Rgba<Channel>>& expected, const Grid<Rgba<Channel>>& actual,
                   const Tolerance& tolerance = {});

// An 8-bit image is widened to meet a 16-bit one.
Comparison compare(const FullDepthImage& expected, const FullDepthImage& actual,
                   const Tolerance& tolerance = {});

// The findings in a few lines of text.
std::string describe(const Comparison& comparison);

// Which pixels of a row lie in any of the regions.
std::vector<std::uint8_t> covered_in_row(const std::vector<Region>& regions, int y, int width);

}  // namespace kiln::golden
