// Chooses the views from which a light's shadow maps are drawn.
#pragma once

#include <vector>

#include "rasterizer/pipeline/renderer.hpp"

namespace kiln {

struct ShadowView {
  View view;
  int width = 0, height = 0;
  double texel_size = 0;  // In world units; for a perspective view, at a distance of 1.
};

// A sample of the surfaces that the camera sees.
struct SeenPoint {
  glm::dvec3 position;
  double pixel_size;  // Of the final image there, in world units.
  double spacing;     // Between samples there.
};

// The points behind the pixels of `survey`, a small pass from the list's view with depth and layers.
std::vector<SeenPoint> seen_points(const DrawList& list, const Targets& survey);

// One view for each band of distance from the camera, with texels about as large as the pixels there. The
// finest comes first, and the last covers all of `casters`.
std::vector<ShadowView> fit_directional(const Light& light, const DrawList& casters,
                                        const std::vector<SeenPoint>& seen);

// One view, or for a wide cone the faces of a cube.
std::vector<ShadowView> fit_spot(const Light& light, const std::vector<SeenPoint>& seen);

}  // namespace kiln
