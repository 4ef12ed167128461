// Colours that stand for numbers.
#pragma once

#include <string>

#include "rasterizer/core/vector.hpp"
#include "rasterizer/image/image.hpp"

namespace kiln {

// Outside 0..1 the nearer end counts, and NaN is 0.
inline float saturated(float x) { return x > 0 ? std::min(x, 1.0f) : 0; }

// 0..1 to 0..255 in equal steps.
inline Rgba8 from_unit(const vec3& unit) {
  const auto byte = [](float x) { return std::uint8_t(saturated(x) * 255 + 0.5f); };
  return {byte(unit.x), byte(unit.y), byte(unit.z), 255};
}
inline vec3 to_unit(Rgba8 color) { return vec3(color.r, color.g, color.b) * (1.0f / 255); }

// Linear light to sRGB, to within a step.
Rgba8 from_linear(const vec3& linear);

// From black at 0, through blue, green and red, to white at 1.
vec3 heat(float unit);
// Far from the colours of nearby numbers. Different for each id up to a million.
Rgba8 id_color(std::uint32_t id);
vec3 mip_color(float level);

// "#rrggbb", or "#rrggbbaa" if it is not opaque.
std::string hex_text(Rgba8 color);
// Two blanks on that colour.
std::string terminal_swatch(Rgba8 color);
// Without control codes, which a name from a model may hold and a terminal would obey.
std::string printable(std::string text);

}  // namespace kiln
