#include "rasterizer/scene/supersample.hpp"

#include <tbb/parallel_for.h>

#include <array>
#include <cmath>

#include "rasterizer/core/color.hpp"

namespace kiln {
namespace {

// Linear light in whole steps, fine enough that every sRGB byte comes back as itself.
struct SrgbTables {
  static constexpr int one = 32767;
  std::array<std::uint32_t, 256> linear{};
  std::array<std::uint8_t, one + 1> encoded{};

  SrgbTables() {
    for (int byte = 0; byte < 256; ++byte)
      linear[byte] = std::uint32_t(std::round(one * srgb_to_linear(byte / 255.0)));
    int step = 0;
    for (int byte = 0; byte < 256; ++byte) {
      const double end = one * srgb_to_linear((byte + 0.5) / 255);
      for (; step < end && step <= one; ++step) encoded[step] = std::uint8_t(byte);
    }
  }
};

Rgba8 average(const Image& image, int left, int top, int factor, const SrgbTables& srgb) {
  Rgba<std::uint32_t> sum{};  // 8 × 8 pixels need 29 bits.
  for (int y = top; y < top + factor; ++y) {
    for (int x = left; x < left + factor; ++x) {
      const Rgba8 pixel = image.at(x, y);
      sum.r += srgb.linear[pixel.r] * pixel.a;
      sum.g += srgb.linear[pixel.g] * pixel.a;
      sum.b += srgb.linear[pixel.b] * pixel.a;
      sum.a += pixel.a;
    }
  }
  if (sum.a == 0) return {};
  const auto mean = [](std::uint32_t total, std::uint32_t count) { return (total + count / 2) / count; };
  return {srgb.encoded[mean(sum.r, sum.a)], srgb.encoded[mean(sum.g, sum.a)],
          srgb.encoded[mean(sum.b, sum.a)], std::uint8_t(mean(sum.a, factor * factor))};
}

}  // namespace

void shrink(const Image& large, int factor, Image& small) {
  static const SrgbTables srgb;
  small = Image(large.width / factor, large.height / factor);
  tbb::parallel_for(0, small.height, [&](int y) {
    for (int x = 0; x < small.width; ++x)
      small.at(x, y) = average(large, x * factor, y * factor, factor, srgb);
  });
}

}  // namespace kiln
