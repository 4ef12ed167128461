// Bumps without a normal map.
#pragma once

#include "rasterizer/shading/derivatives.hpp"
#include "rasterizer/shading/fragment.hpp"

namespace kiln::glsl {

// The normal that the surface would have if it were raised by `height`, in world units.
// Reads the fragment's position and normal, and takes derivatives.
inline Vec3 normal_from_height(const Fragment& in, const Float& height) {
  // The derivatives are per pixel. Dividing by the area that a pixel covers makes the slope one per world
  // unit, whatever the resolution.
  const Vec3 along_x = dFdx(in.position), along_y = dFdy(in.position);
  const Vec3 across_y = cross(along_y, in.normal), across_x = cross(in.normal, along_x);
  const Float area = dot(along_x, across_y);
  const Vec3 slope = (dFdx(height) * across_y + dFdy(height) * across_x) * select(area == 0, 0, 1 / area);
  return normalize(in.normal - slope);
}

}  // namespace kiln::glsl
