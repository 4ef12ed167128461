#include "rasterizer/core/color.hpp"

#include "rasterizer/core/math.hpp"

namespace kiln {

double srgb_to_linear(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : math::pow((encoded + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double linear) {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * math::pow(linear, 1 / 2.4) - 0.055;
}

std::vector<std::uint8_t> srgb_bytes(int steps) {
  std::vector<std::uint8_t> bytes(steps + 1);
  int step = 0;
  for (int byte = 0; byte < 256; ++byte) {
    const double end = steps * srgb_to_linear((byte + 0.5) / 255);
    for (; step < end && step <= steps; ++step) bytes[step] = std::uint8_t(byte);
  }
  return bytes;
}

}  // namespace kiln
