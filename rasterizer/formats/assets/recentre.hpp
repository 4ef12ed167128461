#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <vector>

#include "rasterizer/core/transform.hpp"

namespace kiln {

// A point to subtract from positions that lie so far from the origin, for their size, that float arithmetic
// would smear them. Zero for all others.
template <class Point>
glm::dvec3 distant_centre(const std::vector<Point>& positions) {
  if (positions.empty()) return glm::dvec3(0);
  glm::dvec3 low(positions[0].x, positions[0].y, positions[0].z), high = low;
  for (const Point& p : positions) {
    low = glm::min(low, glm::dvec3(p.x, p.y, p.z));
    high = glm::max(high, glm::dvec3(p.x, p.y, p.z));
  }
  const glm::dvec3 centre = to_double(to_float((low + high) / 2.0));
  return glm::length(centre) > 16 * glm::length(high - low) ? centre : glm::dvec3(0);
}

// Subtracts that point and returns it.
inline glm::dvec3 recentre(std::vector<vec3>& positions) {
  const glm::dvec3 centre = distant_centre(positions);
  if (centre == glm::dvec3(0)) return centre;
  for (vec3& p : positions) p -= to_float(centre);
  return centre;
}

}  // namespace kiln
