#include "rasterizer/image/full_depth.hpp"

#include <algorithm>

namespace kiln {
namespace {

template <class To, class From>
Grid<Rgba<To>> convert(FullDepthImage& image, To (*scale)(From)) {
  if (auto* ready = std::get_if<Grid<Rgba<To>>>(&image)) return std::move(*ready);
  const auto& from = std::get<Grid<Rgba<From>>>(image);
  Grid<Rgba<To>> to(from.width, from.height);
  std::transform(from.pixels.begin(), from.pixels.end(), to.pixels.begin(), [&](const Rgba<From>& pixel) {
    return Rgba<To>{scale(pixel.r), scale(pixel.g), scale(pixel.b), scale(pixel.a)};
  });
  return to;
}

// 65535 is 255 × 257.
std::uint8_t narrow(std::uint16_t value) { return (value + 128) / 257; }
std::uint16_t widen(std::uint8_t value) { return value * 257; }

}  // namespace

Image to_8_bits(FullDepthImage image) { return convert(image, narrow); }
Image16 to_16_bits(FullDepthImage image) { return convert(image, widen); }

}  // namespace kiln
