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

// One of eight, for i in 0..7.
inline glm::dvec3 corner(const glm::dvec3& low, const glm::dvec3& high, int i) {
  return {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
}

}  // namespace kiln::affine
