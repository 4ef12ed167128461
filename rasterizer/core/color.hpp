#pragma once

#include <cstdint>
#include <vector>

#include "rasterizer/core/vector.hpp"

namespace kiln {

// Linear light with straight alpha. As an effect's parameter it is written as a colour in scene files.
struct Color : vec4 {
  constexpr Color() = default;
  constexpr Color(float red, float green, float blue, float alpha = 1) : vec4(red, green, blue, alpha) {}
  constexpr Color(const vec4& rgba) : vec4(rgba) {}

  constexpr vec4 premultiplied() const { return {rgb() * w, w}; }
};

// The sRGB transfer curve and its inverse, both over 0..1.
double srgb_to_linear(double encoded);
double linear_to_srgb(double linear);

// The nearest sRGB byte to each of 0/steps, 1/steps, ... 1 in linear light.
std::vector<std::uint8_t> srgb_bytes(int steps);

}  // namespace kiln
