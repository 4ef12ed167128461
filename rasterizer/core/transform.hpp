// Placement is worked out with glm in double precision, so that any scale and distance from the origin works.
// glm's functions that take an angle call the C library; use core/math.hpp for those.
#pragma once

#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include "rasterizer/core/vector.hpp"

namespace kiln {

inline glm::dvec3 to_double(const vec3& v) { return {v.x, v.y, v.z}; }
inline vec3 to_float(const glm::dvec3& v) { return {float(v.x), float(v.y), float(v.z)}; }

}  // namespace kiln
