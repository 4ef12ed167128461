// The look of early consoles, which any material can ask for. Both tricks depend on a vertex's position
// alone, so faces that meet stay joined.
#pragma once

#include "rasterizer/shading/transcendental.hpp"
#include "rasterizer/stages/stages.hpp"

namespace kiln::stages {

// Each coordinate sways with a wave that runs along the other two.
inline Vec3 wobbled(const Vec3& position, const VertexTricks& tricks, float time) {
  const Vec3 cycles =
      (position.yzx() + position.zxy()) * (1 / tricks.wobble_size) + fract(tricks.wobble_speed * time);
  return position + tricks.wobble * sin(tau * (cycles + vec3(0, 1, 2) / 3));
}

// Slides a point parallel to the image, to the nearest crossing of a grid
// that starts at its bottom-left corner.
inline Vec3 snapped(const Vec3& position, float grid_pixels, const World& world) {
  const Camera& camera = world.camera;
  grid_pixels *= world.supersample;
  const Vec3 offset = position - camera.position;
  const Float depth = camera.orthographic ? 1 : dot(offset, camera.forward);
  const Float step = depth * (camera.pixel_size * grid_pixels);
  const Vec2 on_grid =
      Vec2(dot(offset, camera.right), dot(offset, camera.up)) / step + world.resolution / (2 * grid_pixels);
  const Vec2 move =
      select(depth > 0 && all(lessThan(abs(on_grid), vec2(0x1p23f))), (round(on_grid) - on_grid) * step, 0);
  return position + move.x * camera.right + move.y * camera.up;
}

}  // namespace kiln::stages
