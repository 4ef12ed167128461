// Blob shadows: soft discs that are projected straight down.
#pragma once

#include "rasterizer/shading/control_flow.hpp"
#include "rasterizer/shading/fragment.hpp"
#include "rasterizer/shading/geometric.hpp"

namespace kiln::glsl::kit {

// 1 in the middle and 0 from a distance of 1. `softness` is the share of the radius that fades.
inline Float soft_disc(const Vec2& point, float softness) {
  return 1 - smoothstep(1 - softness, 1, length(point));
}

// From 0 to 1, how much of a shadow a point casts on the fragment. It has faded away `reach` below the point.
// Reads the fragment's position and normal.
inline Float blob_shadow(const Fragment& in, const vec3& caster, float radius, float reach, float softness) {
  const Vec3 offset = (in.position - caster) * (1 / radius);
  Float shade = 0;
  if (When beneath{dot(offset.xz(), offset.xz()) < 1, shade}) {
    // A caster that stands on a slope has ground above its feet, so the shadow reaches up a little too.
    const Float by_height = saturate(min(fma(offset.y, radius / reach, 1), fma(offset.y, -2, 2)));
    const Float facing_up = saturate(4 * in.normal.y);
    shade = soft_disc(offset.xz(), softness) * by_height * facing_up;
  }
  return shade;
}

}  // namespace kiln::glsl::kit
