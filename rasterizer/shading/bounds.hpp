// Questions about a whole object, with which prepare() can skip it or choose a faster way to draw it.
#pragma once

#include "rasterizer/shading/common.hpp"
#include "rasterizer/shading/fragment.hpp"

namespace kiln::glsl::kit {

// False if the object is sure to lie outside the box that reaches `reach` each way from `center`.
inline bool may_touch(const Object& object, const vec3& center, const vec3& reach) {
  const Placement& to_world = object.placement;
  const Placement spread{abs(to_world.x), abs(to_world.y), abs(to_world.z)};
  for (std::uint32_t i = 0; i * MeshArrays::cluster_size < object.mesh->triangle_count; ++i) {
    const Box& box = object.mesh->clusters[i];
    const vec3 apart = abs(to_world.point((box.low + box.high) / 2) - center);
    if (all(lessThanEqual(apart, spread.direction((box.high - box.low) / 2) + reach))) return true;
  }
  return false;
}

// Whether surface_color() has an alpha of 1 everywhere.
inline bool is_solid(const Object& object) {
  const Texture& picture = object.surface.texture;
  return object.surface.color.w == 1 && !object.mesh->translucent && (!picture || picture.layout->opaque);
}

}  // namespace kiln::glsl::kit
