#include "rasterizer/inspect/palette.hpp"

#include <fmt/core.h>

#include <span>

#include "rasterizer/core/color.hpp"

namespace kiln {
namespace {

vec3 along(std::span<const vec3> stops, float position) {
  const int last = int(stops.size()) - 1;
  position = saturated(position / float(last)) * float(last);
  const int below = std::min(int(position), last - 1);
  return stops[below] + (stops[below + 1] - stops[below]) * (position - float(below));
}

}  // namespace

Rgba8 from_linear(const vec3& linear) {
  constexpr int steps = 4095;
  static const std::vector<std::uint8_t> table = srgb_bytes(steps);
  const auto byte = [](float x) { return table[int(saturated(x) * steps + 0.5f)]; };
  return {byte(linear.x), byte(linear.y), byte(linear.z), 255};
}

vec3 heat(float unit) {
  static constexpr vec3 stops[] = {{0, 0, 0},
                                   {0.13f, 0.2f, 0.62f},
                                   {0.1f, 0.58f, 0.75f},
                                   {0.2f, 0.72f, 0.3f},
                                   {0.9f, 0.85f, 0.2f},
                                   {0.98f, 0.55f, 0.1f},
                                   {0.9f, 0.15f, 0.15f},
                                   {1, 0.55f, 0.7f},
                                   {1, 1, 1}};
  return along(stops, unit * 8);
}

// Multiplying by an odd number shuffles 21 bits without two ids meeting. Seven go to each channel, above a
// floor that keeps it clear of the black background.
Rgba8 id_color(std::uint32_t id) {
  const std::uint32_t shuffled = id * 0x10b055;
  const auto channel = [&](int i) { return std::uint8_t(48 + (shuffled >> 7 * i & 127) * 13 / 8); };
  return {channel(2), channel(1), channel(0), 255};
}

vec3 mip_color(float level) {
  static constexpr vec3 stops[] = {{0.25f, 0.4f, 1},    {0.1f, 0.85f, 0.9f}, {0.2f, 0.85f, 0.2f},
                                   {1, 0.95f, 0.2f},    {1, 0.55f, 0.1f},    {1, 0.15f, 0.15f},
                                   {0.7f, 0.25f, 0.9f}, {1, 0.7f, 0.8f},     {1, 1, 1}};
  return along(stops, level);
}

std::string hex_text(Rgba8 color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b) +
         (color.a == 255 ? "" : fmt::format("{:02x}", color.a));
}

std::string terminal_swatch(Rgba8 color) {
  return fmt::format("\x1b[48;2;{};{};{}m  \x1b[0m", color.r, color.g, color.b);
}

std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return text;
}

}  // namespace kiln
