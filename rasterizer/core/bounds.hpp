#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace kiln {

// The smallest box around what it has been given. It starts inside out, holding nothing.
struct Bounds {
  glm::dvec3 low{HUGE_VAL}, high{-HUGE_VAL};

  void include(const glm::dvec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void include(const glm::dvec3& centre, const glm::dvec3& reach) {
    include(centre - reach);
    include(centre + reach);
  }

  glm::dvec3 centre() const { return (low + high) * 0.5; }
  // One of eight, for i in 0..7.
  glm::dvec3 corner(int i) const {
    return {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
  }
};

template <class Points>
Bounds bounds_of(const Points& points) {
  Bounds box;
  for (const auto& point : points) box.include(glm::dvec3(point.x, point.y, point.z));
  return box;
}

}  // namespace kiln
