#pragma once

#include "rasterizer/pipeline/draw_list.hpp"

namespace kiln {

// The place of a unit quad in XY that fills the list's view from this distance.
glm::dmat4 across_view(const DrawList& list, double distance);

// A list that runs a material once for each pixel, with UVs from (0,0) at the bottom-left to (1,1), over a
// transparent background. It has the time, the camera and the lights of `scene`, without shadows.
DrawList full_screen(const DrawList& scene, const DrawMaterial& material, ivec2 size);

}  // namespace kiln
