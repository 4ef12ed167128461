#include "tools/bench/agreement.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace kiln::bench {
namespace {

constexpr int rounding_levels = 6;
constexpr std::array channels{&Rgba8::r, &Rgba8::g, &Rgba8::b, &Rgba8::a};

// Whether a colour lies outside the range of the 3×3 pixels around (x, y).
bool is_stray(const Rgba8& color, const Image& other, int x, int y) {
  return std::any_of(channels.begin(), channels.end(), [&](auto channel) {
    int low = 255, high = 0;
    for (int row = std::max(y - 1, 0); row <= std::min(y + 1, other.height - 1); ++row) {
      for (int column = std::max(x - 1, 0); column <= std::min(x + 1, other.width - 1); ++column) {
        low = std::min<int>(low, other.at(column, row).*channel);
        high = std::max<int>(high, other.at(column, row).*channel);
      }
    }
    return color.*channel < low - rounding_levels || color.*channel > high + rounding_levels;
  });
}

}  // namespace

Disagreement disagreement(const Image& a, const Image& b) {
  if (a.width != b.width || a.height != b.height) return {.mean = 255, .strays = 1};
  double levels = 0, strays = 0;
  for (int y = 0; y < a.height; ++y) {
    for (int x = 0; x < a.width; ++x) {
      int largest = 0;
      for (const auto channel : channels) {
        largest = std::max(largest, std::abs(a.at(x, y).*channel - b.at(x, y).*channel));
      }
      levels += largest;
      strays += largest > rounding_levels && (is_stray(a.at(x, y), b, x, y) || is_stray(b.at(x, y), a, x, y));
    }
  }
  const auto pixels = static_cast<double>(a.pixels.size());
  return {.mean = levels / pixels, .strays = strays / pixels};
}

}  // namespace kiln::bench
