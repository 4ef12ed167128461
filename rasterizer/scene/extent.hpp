#pragma once

#include "rasterizer/core/bounds.hpp"
#include "rasterizer/scene/material_table.hpp"

namespace kiln {

// Times across the whole animation: `steps` even ones, and keys, where motion tends to be at its farthest.
// Just 0 for a scene without keys.
std::vector<double> sample_times(const Scene& scene, int steps);

// World points whose convex hull holds what the scene shows during its animation. Small meshes give their
// vertices and large ones boxes, so the cost hardly grows with the scene.
std::vector<glm::dvec3> extent_points(const Scene& scene, const Hierarchy& hierarchy);

// The scene's billboards during its animation. How far they reach depends on the side that they are seen
// from.
class Billboards {
 public:
  Billboards(const Scene& scene, const Hierarchy& hierarchy, const MaterialTable& materials);

  // The corners of their boxes, once they face a camera with these axes.
  std::vector<glm::dvec3> corners(const glm::dmat3& camera_axes) const;

 private:
  struct Board {
    Box box;
    glm::dmat4 to_world;
    Billboard kind;
  };
  std::vector<Board> boards_;
};

}  // namespace kiln
