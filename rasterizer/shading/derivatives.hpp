// How a value changes from one pixel to the next: the difference between neighbours in a 2×2 quad.
#pragma once

#include "rasterizer/shading/common.hpp"

namespace kiln::glsl {

// The right pixel minus the left one.
inline Float dFdx(const Float& value) {
  const Mask is_right = (simd::load(simd::lane_columns) & 1) == 1;
  const Float other = simd::swap_columns(value);
  return select(is_right, value - other, other - value);
}

// The upper pixel minus the lower one: y grows upwards, as in frag_coord.
inline Float dFdy(const Float& value) {
  const Mask is_lower = (simd::load(simd::lane_rows) & 1) == 1;
  const Float other = simd::swap_rows(value);
  return select(is_lower, other - value, value - other);
}

inline Float fwidth(const Float& value) { return abs(dFdx(value)) + abs(dFdy(value)); }

KILN_FOR_VECTORS(dFdx)
KILN_FOR_VECTORS(dFdy)
KILN_FOR_VECTORS(fwidth)

}  // namespace kiln::glsl
