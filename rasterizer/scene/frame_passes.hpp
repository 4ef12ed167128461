// From the pass that draws a scene to a whole frame: post effects, and the shrinking of a supersampled
// picture.
#pragma once

#include "rasterizer/pipeline/renderer.hpp"
#include "rasterizer/scene/material_table.hpp"

namespace kiln {

struct FrameSource {
  const Scene& scene;
  const EffectSet& effects;
  const Hierarchy& hierarchy;
  const MaterialTable& materials;
  double time;
};

// The first pass has the scene's draw list, at the image's final size. Any others only lend their memory.
// Throws Error for a post effect that reads a pass which does not come before it.
void complete_frame(const FrameSource& source, Target wanted, std::vector<Pass>& frame);

}  // namespace kiln
