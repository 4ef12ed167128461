// What sprites have in common: turning to the camera, and stepping through the frames of a sheet.
#pragma once

#include "rasterizer/core/math.hpp"
#include "rasterizer/core/object.hpp"

namespace kiln {

// From a point towards the camera, of any length. An orthographic camera lies the same way from every point.
inline vec3 towards_camera(const Camera& camera, const vec3& point) {
  return camera.orthographic ? -camera.forward : camera.position - point;
}

// Turns an object about its origin until its +Z faces the camera's image plane, and keeps its scale.
// An upright one turns about Y alone. A mirrored one stays mirrored, from left to right.
inline Placement face_camera(const Placement& from, const Camera& camera, Billboard billboard) {
  if (billboard == Billboard::none) return from;
  vec3 right = camera.right, up = camera.up;
  if (billboard == Billboard::upright) {
    const vec3 level(-camera.forward.z, 0, camera.forward.x);
    const bool looks_straight_down = dot(level, level) < 1e-10f;
    right = normalize(looks_straight_down ? vec3(right.x, 0, right.z) : level);
    up = {0, 1, 0};
  }
  const bool mirrored = dot(from.x, cross(from.y, from.z)) < 0;
  const float width = length(from.x);
  return {right * (mirrored ? -width : width), up * length(from.y), cross(right, up) * length(from.z),
          from.origin, billboard};
}

// The axes of a billboard while it casts its shadow, which therefore stays as it is when the camera moves.
// An upright one leans back from a light that is more than 60° high, or its shadow would shrink to a line.
inline Placement axes_facing_light(Billboard billboard, const vec3& towards_light) {
  const vec3 ray = normalize(towards_light);
  float cosine = length(ray.xz()), sine = std::abs(ray.y);
  const vec3 level = cosine > 1e-5f ? vec3(ray.x, 0, ray.z) / cosine : vec3(0, 0, 1);
  if (billboard == Billboard::upright) {
    constexpr float cos_60 = 0.5f, sin_60 = 0.8660254f;
    const vec2 less_60(cosine * cos_60 + sine * sin_60, sine * cos_60 - cosine * sin_60);
    cosine = less_60.y > 0 ? less_60.x : 1;
    sine = less_60.y > 0 ? less_60.y : 0;
  }
  const vec3 right(level.z, 0, -level.x), front = level * cosine + vec3(0, ray.y < 0 ? -sine : sine, 0);
  return {right, cross(front, right), front};
}

// ⌊time·fps⌋. A time such as 0.7 is stored a little short, and must still begin its frame.
inline double frames_passed(float time, float fps) {
  const double frames = double{time} * fps;
  return std::floor(frames + std::abs(frames) * 0x1p-22);
}

// Which of `count` frames a loop shows. Never negative, even before time 0.
inline int looped_frame(float time, float fps, int count) {
  const double passed = frames_passed(time, fps);
  return math::clamped_int(passed - count * std::floor(passed / count), 0, count - 1);
}

}  // namespace kiln
