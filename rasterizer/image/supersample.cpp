#include "rasterizer/image/supersample.hpp"

#include <tbb/parallel_for.h>

#include <array>
#include <bit>
#include <cmath>

#include "rasterizer/core/color.hpp"

namespace kiln {
namespace {

// Linear light in whole steps, fine enough that every sRGB byte comes back as itself.
struct SrgbTables {
  static constexpr int one = 32767;
  std::array<std::uint32_t, 256> linear{};
  std::vector<std::uint8_t> encoded = srgb_bytes(one);

  SrgbTables() {
    for (int byte = 0; byte < 256; ++byte)
      linear[byte] = std::uint32_t(std::round(one * srgb_to_linear(byte / 255.0)));
  }
};

bool is_uniform(const Image& image, int left, int top, int factor) {
  const auto bits = [&](int x, int y) { return std::bit_cast<std::uint32_t>(image.at(x, y)); };
  std::uint32_t differences = 0;
  for (int y = top; y < top + factor; ++y) {
    for (int x = left; x < left + factor; ++x) differences |= bits(x, y) ^ bits(left, top);
  }
  return differences == 0;
}

// The factor is a constant so that the loops unroll and most divisions become multiplications.
template <int factor>
Rgba8 average(const Image& image, int left, int top, const SrgbTables& srgb) {
  if (is_uniform(image, left, top, factor)) return image.at(left, top);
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
  const auto mean = [](std::uint32_t total, std::uint32_t count) { return (total + count / 2) / count; };
  const auto divided_by = [&](std::uint32_t alpha) {
    return Rgba8{srgb.encoded[mean(sum.r, alpha)], srgb.encoded[mean(sum.g, alpha)],
                 srgb.encoded[mean(sum.b, alpha)], std::uint8_t(mean(alpha, factor * factor))};
  };
  constexpr std::uint32_t opaque = 255 * factor * factor;
  return sum.a == opaque ? divided_by(opaque) : sum.a == 0 ? Rgba8{} : divided_by(sum.a);
}

template <int factor>
void shrink_row(const Image& large, int y, const SrgbTables& srgb, Image& small) {
  for (int x = 0; x < small.width; ++x) small.at(x, y) = average<factor>(large, x * factor, y * factor, srgb);
}

}  // namespace

void shrink(const Image& large, int factor, Image& small) {
  static const SrgbTables srgb;
  constexpr std::array rows{shrink_row<1>, shrink_row<2>, shrink_row<3>, shrink_row<4>,
                            shrink_row<5>, shrink_row<6>, shrink_row<7>, shrink_row<8>};
  small.width = large.width / factor;
  small.height = large.height / factor;
  small.pixels.resize(std::size_t(small.width) * small.height);
  tbb::parallel_for(0, small.height, [&](int y) { rows.at(factor - 1)(large, y, srgb, small); });
}

}  // namespace kiln
