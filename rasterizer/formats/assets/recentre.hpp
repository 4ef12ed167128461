#pragma once

#include <vector>

#include "rasterizer/core/bounds.hpp"
#include "rasterizer/core/transform.hpp"

namespace kiln {

// A point to subtract from positions that lie so far from the origin, for their size, that float arithmetic
// would smear them. Zero for all others.
template <class Point>
glm::dvec3 distant_centre(const std::vector<Point>& positions) {
  if (positions.empty()) return glm::dvec3(0);
  const Bounds box = bounds_of(positions);
  const glm::dvec3 centre = to_double(to_float(box.centre()));
  return glm::length(centre) > 16 * glm::length(box.high - box.low) ? centre : glm::dvec3(0);
}

// Subtracts that point and returns it.
inline glm::dvec3 recentre(std::vector<vec3>& positions) {
  const glm::dvec3 centre = distant_centre(positions);
  if (centre == glm::dvec3(0)) return centre;
  for (vec3& p : positions) p -= to_float(centre);
  return centre;
}

}  // namespace kiln
