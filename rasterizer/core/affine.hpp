// Points, directions and turns in double precision, without the C library's trigonometry.
#pragma once

#include <glm/mat3x3.hpp>

#include "rasterizer/core/math.hpp"
#include "rasterizer/core/transform.hpp"

namespace kiln::affine {

inline glm::dvec3 origin(const glm::dmat4& m) { return glm::dvec3(m[3]); }
inline glm::dvec3 point(const glm::dmat4& m, const glm::dvec3& p) { return glm::dvec3(m * glm::dvec4(p, 1)); }
inline glm::dvec3 direction(const glm::dmat4& m, const glm::dvec3& d) { return glm::dmat3(m) * d; }

// a · b, for a `b` whose last row is (0, 0, 0, 1).
inline glm::dmat4 compose(const glm::dmat4& a, const glm::dmat4& b) {
  const auto turned = [&](const glm::dvec4& v) { return a[0] * v.x + a[1] * v.y + a[2] * v.z; };
  return {turned(b[0]), turned(b[1]), turned(b[2]), turned(b[3]) + a[3]};
}

inline glm::dmat4 from(const glm::dmat3& axes, const glm::dvec3& origin) {
  glm::dmat4 m(axes);
  m[3] = glm::dvec4(origin, 1);
  return m;
}

// Counter-clockwise as seen from the tip of `axis`, which has length 1.
inline glm::dmat3 turn(const glm::dvec3& axis, double degrees) {
  glm::dmat3 m(1);
  if (degrees == 0) return m;
  const double sine = math::sin_degrees(degrees);
  const double cosine = math::cos_degrees(degrees);
  for (int i = 0; i < 3; ++i) {
    const glm::dvec3 along = axis * axis[i];
    m[i] = along + (m[i] - along) * cosine + glm::cross(axis, m[i]) * sine;
  }
  return m;
}

// Half the height of a view at a distance of 1.
inline double half_angle_slope(double fov_degrees) {
  return math::sin_degrees(fov_degrees / 2) / math::cos_degrees(fov_degrees / 2);
}

inline glm::dvec3 unit_or(const glm::dvec3& v, const glm::dvec3& otherwise) {
  return glm::length(v) > 0 ? glm::normalize(v) : otherwise;
}

// A camera's right, up and backward axes, from two directions of length 1.
// Looking straight down, the top of the image is the world's far side.
inline glm::dmat3 axes_looking(const glm::dvec3& backward, const glm::dvec3& up) {
  glm::dvec3 right = glm::cross(up, backward);
  if (glm::length(right) < 1e-9) {
    right = std::abs(backward.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, -1);
    right -= backward * glm::dot(right, backward);
  }
  right = glm::normalize(right);
  return {right, glm::cross(backward, right), backward};
}

// Cameras and lights take the place and direction of what carries them, but not its scale.
inline glm::dmat4 without_scale(const glm::dmat4& m) {
  return from(axes_looking(unit_or(m[2], {0, 0, 1}), unit_or(m[1], {0, 1, 0})), origin(m));
}

}  // namespace kiln::affine
