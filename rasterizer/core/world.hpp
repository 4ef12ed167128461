// What every shader may know about the frame: the time, the camera and the lights.
#pragma once

#include <span>

#include "rasterizer/core/vector.hpp"

namespace kiln {

enum class LightType { directional, point, spot };

struct ShadowMap;

struct Light {
  LightType type = LightType::directional;
  vec3 position;
  vec3 direction{0, -1, 0};  // The way the light travels, of length 1.
  vec3 color{1, 1, 1};
  float intensity = 1;
  float range = 0;                     // 0: no limit.
  float cos_inner = 1, cos_outer = 0;  // Of a spot's half angles.
  bool casts_shadows = false;  // Directional and spot lights only. The renderer then fills in `shadow`.
  bool is_default = false;     // It stands in for the lights that the scene does not have.
  const ShadowMap* shadow = nullptr;
};

struct Camera {
  vec3 position;
  vec3 right, up, forward;  // Each of length 1.
  bool orthographic = false;
  float pixel_size = 0;  // In world units; for a perspective camera, at a distance of 1.
};

struct World {
  float time = 0;
  vec2 resolution;
  float supersample = 1;  // How many of these pixels across make one pixel of the finished picture.
  int samples = 1;        // In each pixel. With 4, the edges of triangles and of cutouts are smooth.
  Camera camera;
  Camera viewer;  // The camera again or, while shadows are drawn, the light.
  std::span<const Light> lights;
  const Light* sun = nullptr;  // The first directional light.
};

}  // namespace kiln
