// What a light sees: the distance to the nearest surface in each direction.
// pipeline/shadow_pass.hpp makes these.
#pragma once

#include <cstdint>

#include "rasterizer/core/vector.hpp"

namespace kiln {

// A blended surface at one texel. A texel's layers run from near to far, and end with one at infinity.
struct BlendedLayer {
  float distance;
  float through;  // The share of the light that is left behind this layer and those before it.
};

struct ShadowMap {
  // With p measured from the light's eye, a point's depth is p·forward. Its place in texels from the top-left
  // is (p·across, p·down) + size/2, where a perspective map first divides both products by the depth.
  vec3 eye;  // From the frame's camera, so that it is precise wherever the scene lies.
  vec3 across, down, forward;
  bool perspective = false;
  float texel_size = 0;  // In world units; for a perspective map, at a depth of 1.

  int width = 0, height = 0;
  const float* depths = nullptr;  // Top row first; infinity where there is nothing solid.
  // Null without blended surfaces. For each texel, where its layers start; 0 if it has none.
  const std::int32_t* first_layers = nullptr;
  const BlendedLayer* layers = nullptr;

  const ShadowMap* coarser = nullptr;  // For the points that this map does not cover.
};

}  // namespace kiln
