#include "rasterizer/golden/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "rasterizer/core/error.hpp"
#include "rasterizer/golden/ssim.hpp"
#include "rasterizer/image/large_grid.hpp"

namespace kiln::golden {
namespace {

template <class Channel>
int difference(const Rgba<Channel>& a, const Rgba<Channel>& b) {
  const int color = std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
  return std::max(a.a == 0 || b.a == 0 ? 0 : color, std::abs(a.a - b.a));
}

template <class Channel>
std::array<int, 4> channels(const Rgba<Channel>& pixel) {
  return {pixel.r, pixel.g, pixel.b, pixel.a};
}

bool within(const Tolerance& tolerance, const Comparison& found) {
  if (!tolerance.max_pixels && !tolerance.max_percent && !tolerance.min_ssim) return found.different == 0;
  return (!tolerance.max_pixels || found.different <= *tolerance.max_pixels) &&
         (!tolerance.max_percent || 100.0 * found.different / found.compared <= *tolerance.max_percent) &&
         (!tolerance.min_ssim || *found.ssim >= *tolerance.min_ssim);
}

// Pixels that only the actual image has are as different as can be.
Grid<std::uint8_t> blank_levels(ivec2 size, int shared_width, int shared_height) {
  auto levels = large_grid<std::uint8_t>(size.x, size.y);
  for (int y = 0; y < size.y; ++y) {
    std::fill(&levels.at(0, y) + (y < shared_height ? shared_width : 0), &levels.at(0, y) + size.x, 255);
  }
  return levels;
}

}  // namespace

std::vector<std::uint8_t> covered_in_row(const std::vector<Region>& regions, int y, int width) {
  std::vector<std::uint8_t> covered(width);
  for (const Region& region : regions) {
    if (y < region.y || y >= std::int64_t{region.y} + region.height) continue;
    const auto left = std::clamp<std::int64_t>(region.x, 0, width);
    const auto right = std::clamp<std::int64_t>(std::int64_t{region.x} + region.width, left, width);
    std::fill(covered.begin() + left, covered.begin() + right, 1);
  }
  return covered;
}

template <class Channel>
Comparison compare(const Grid<Rgba<Channel>>& expected, const Grid<Rgba<Channel>>& actual,
                   const Tolerance& tolerance) {
  constexpr int level = std::numeric_limits<Channel>::max() / 255;
  const int width = std::min(expected.width, actual.width), height = std::min(expected.height, actual.height);
  const int allowed = static_cast<int>(std::clamp(tolerance.threshold, 0.0, 255.0) * level);

  Comparison found;
  found.expected_size = {expected.width, expected.height};
  found.actual_size = {actual.width, actual.height};
  found.bits = 8 * sizeof(Channel);
  found.levels = blank_levels(found.actual_size, width, height);

  int largest = 0, left = width, right = 0, top = height, bottom = 0;
  for (int y = 0; y < height; ++y) {
    const std::vector<std::uint8_t> ignored = covered_in_row(tolerance.ignore, y, width);
    found.compared += tolerance.ignore.empty() ? width : std::count(ignored.begin(), ignored.end(), 0);
    const Rgba<Channel>*before = &expected.at(0, y), *after = &actual.at(0, y);
    if (std::memcmp(before, after, width * sizeof *before) == 0) continue;

    std::uint8_t* levels = &found.levels.at(0, y);
    int off = 0, different = 0;
    for (int x = 0; x < width; ++x) {
      if (std::memcmp(before + x, after + x, sizeof *before) == 0 || ignored[x]) continue;
      const int amount = difference(before[x], after[x]);
      off += amount > 0;
      different += amount > allowed;
      levels[x] = amount > allowed ? (amount + level - 1) / level : 0;
      if (amount > largest) {
        largest = amount;
        found.worst = {x, y};
      }
    }
    found.different += different;
    found.tolerated += off - different;
    if (different == 0) continue;
    int first = 0, end = width;
    while (levels[first] == 0) ++first;
    while (levels[end - 1] == 0) --end;
    left = std::min(left, first), right = std::max(right, end), top = std::min(top, y), bottom = y + 1;
  }

  if (found.different > 0) found.bounds = {left, top, right - left, bottom - top};
  if (largest > 0) {
    found.largest = static_cast<double>(largest) / level;
    found.worst_expected = channels(expected.at(found.worst.x, found.worst.y));
    found.worst_actual = channels(actual.at(found.worst.x, found.worst.y));
  }
  if (!found.same_size()) return found;
  if (found.compared == 0) throw Error("there is nothing to compare: every pixel is ignored");
  if (tolerance.min_ssim) found.ssim = largest == 0 ? 1 : ssim(expected, actual, tolerance.ignore);
  found.passed = within(tolerance, found);
  return found;
}

template Comparison compare(const Image&, const Image&, const Tolerance&);
template Comparison compare(const Image16&, const Image16&, const Tolerance&);

Comparison compare(const FullDepthImage& expected, const FullDepthImage& actual, const Tolerance& tolerance) {
  return std::visit(
      [&]<class Expected, class Actual>(const Expected& before, const Actual& after) {
        if constexpr (std::is_same_v<Expected, Actual>) {
          return compare(before, after, tolerance);
        } else {
          return compare(to_16_bits(before), to_16_bits(after), tolerance);
        }
      },
      expected, actual);
}

std::string describe(const Comparison& found) {
  if (!found.same_size()) {
    return fmt::format("the sizes differ: {}x{} against {}x{}", found.expected_size.x, found.expected_size.y,
                       found.actual_size.x, found.actual_size.y);
  }
  if (found.largest == 0) return fmt::format("all {} pixels are equal", found.compared);

  std::string text = fmt::format("{} of {} pixels differ", found.different, found.compared);
  if (found.different > 0) {
    text += fmt::format(" ({:.3g}%), in a {}x{} box at {},{}", 100.0 * found.different / found.compared,
                        found.bounds.width, found.bounds.height, found.bounds.x, found.bounds.y);
  }
  if (found.tolerated > 0) text += fmt::format("\nwithin the threshold: {} more", found.tolerated);
  text += fmt::format("\nlargest difference: {:.5g} at {},{}, where {}({}) became ({})", found.largest,
                      found.worst.x, found.worst.y, found.bits == 16 ? "16-bit " : "",
                      fmt::join(found.worst_expected, ", "), fmt::join(found.worst_actual, ", "));
  if (found.ssim) text += fmt::format("\nSSIM: {:.6f}", *found.ssim);
  return text;
}

}  // namespace kiln::golden
