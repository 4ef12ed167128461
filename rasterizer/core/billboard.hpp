// Where the matrices of draws meet the floats that effects see.
#pragma once

#include "rasterizer/core/sprite.hpp"
#include "rasterizer/core/transform.hpp"

namespace kiln {

inline Placement placement_of(const glm::dmat4& m) {
  return {to_float(m[0]), to_float(m[1]), to_float(m[2]), to_float(m[3])};
}

// Its place and axes alone.
inline Camera camera_at(const glm::dmat4& camera_to_world) {
  const Placement camera = placement_of(camera_to_world);
  return {camera.origin, camera.x, camera.y, -camera.z};
}

// As face_camera(), but the origin keeps its double precision.
inline glm::dmat4 facing_camera(const glm::dmat4& to_world, const Camera& camera, Billboard billboard) {
  if (billboard == Billboard::none) return to_world;
  const Placement turned = face_camera(placement_of(to_world), camera, billboard);
  return {{to_double(turned.x), 0}, {to_double(turned.y), 0}, {to_double(turned.z), 0}, to_world[3]};
}

// Turns a billboard that faces the camera on to the light.
inline glm::dmat4 facing_light(glm::dmat4 to_world, const World& world, Billboard billboard) {
  const Placement from = face_camera({}, world.camera, billboard);
  const Placement to = axes_facing_light(billboard, towards_camera(world.viewer, to_float(to_world[3])));
  for (int i = 0; i < 3; ++i) {
    const vec3 axis = to_float(to_world[i]);
    to_world[i] = {to_double(to.direction(vec3(dot(axis, from.x), dot(axis, from.y), dot(axis, from.z)))), 0};
  }
  return to_world;
}

}  // namespace kiln
