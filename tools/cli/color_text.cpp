#include "tools/cli/color_text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace kiln::cli {

std::string color_text(const Color& color) {
  if (color.w == 0) return "\"transparent\"";
  std::string hex;
  for (int i = 0; i < (color.w == 1 ? 3 : 4); ++i) {
    const double byte = 255 * (i < 3 ? linear_to_srgb(color[i]) : color[i]);
    if (std::abs(byte - std::round(byte)) > 0.01 || byte > 255.5) {
      return fmt::format("[{}, {}, {}{}]", color.x, color.y, color.z,
                         color.w == 1 ? "" : fmt::format(", {}", color.w));
    }
    hex += fmt::format("{:02x}", int(std::round(byte)));
  }
  return "\"#" + hex + "\"";
}

}  // namespace kiln::cli
