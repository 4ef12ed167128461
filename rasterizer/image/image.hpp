#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace kiln {

template <class Channel>
struct Rgba {
  Channel r, g, b, a;
  bool operator==(const Rgba&) const = default;
};

// A rectangle of values, top row first, with no gaps between rows.
template <class Pixel>
struct Grid {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  Grid() = default;
  Grid(int width, int height, Pixel fill = {})
      : width(width), height(height), pixels(static_cast<std::size_t>(width) * height, fill) {}

  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Grid&) const = default;
};

// sRGB with straight alpha.
using Rgba8 = Rgba<std::uint8_t>;
using Image = Grid<Rgba8>;

// Linear light of any brightness, or other numbers, with straight alpha.
using FloatImage = Grid<Rgba<float>>;

}  // namespace kiln
