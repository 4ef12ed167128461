// Cuts a triangle down to the guard band and the near and far planes. Few triangles need it, so it is scalar.
//
// A projected corner is (x, y, distance), where a perspective view has yet to divide x and y by the distance.
#pragma once

#include "rasterizer/stages/pass_state.hpp"

namespace kiln::stages {

struct Polygon {
  // Each of six planes adds a corner at most; the rest is room for rounding to bend a sliver.
  static constexpr int most_corners = 16;
  vec3 corners[most_corners];
  int count = 0;
};

// Corners that are inside come through unchanged, and triangles that share an edge cut it at the same point.
Polygon clip(const PassState& pass, const vec3 (&corners)[3]);

// Whether the part in front of the camera runs clockwise on the screen.
bool runs_clockwise(const PassState& pass, const vec3 (&corners)[3]);

// The corners' weights as functions of the offset from the centre of the image. These hold even for a corner
// behind the camera, so all the pieces of a clipped triangle are shaded as the one triangle that they are.
WeightPlanes<float> weight_planes(const PassState& pass, const vec3 (&corners)[3]);

}  // namespace kiln::stages
