#pragma once

#include "rasterizer/scene/hierarchy.hpp"

namespace kiln {

struct Bounds {
  glm::dvec3 low, high;
};

// Of at least one point.
Bounds bounds_of(std::span<const glm::dvec3> points);

// Times across the whole animation: `steps` even ones, and keys, where motion tends to be at its farthest.
// Just 0 for a scene without keys.
std::vector<double> sample_times(const Scene& scene, int steps);

// World points whose convex hull holds what the scene shows during its animation. Small meshes give their
// vertices and large ones boxes, so the cost hardly grows with the scene.
std::vector<glm::dvec3> extent_points(const Scene& scene, const Hierarchy& hierarchy);

}  // namespace kiln
