// The scene's objects at one time, and the draws that they become.
#pragma once

#include "rasterizer/scene/hierarchy.hpp"
#include "rasterizer/scene/material_table.hpp"
#include "rasterizer/scene/model_pose.hpp"

namespace kiln {

// Throws Error if the models alone are too many meshes, which posing them would take long to find out.
void check_model_sizes(const Scene& scene);

// What an object shows, in its own space: a model's pose, or its one mesh.
Pose pose_object(const SceneObject& object, double time);

struct Cast {
  const Scene& scene;
  Snapshot snapshot;
  std::vector<Pose> poses;  // One for each object; empty for a hidden one.

  Cast(const Scene& scene, const Hierarchy& hierarchy, double time);

  // Replaces list.draws, once list.view is set. They run by object, then by copy, mesh and pass.
  void fill(const MaterialTable& materials, DrawList& list) const;
};

}  // namespace kiln
