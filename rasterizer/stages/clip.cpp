#include "rasterizer/stages/clip.hpp"

#include <cmath>

namespace kiln::stages {
namespace {

using Precise = Vector<double, 3>;

// Inside where normal·corner + offset is not negative.
struct Plane {
  Precise normal;
  double offset;

  double height(const Precise& p) const { return normal.x * p.x + normal.y * p.y + normal.z * p.z + offset; }
};

struct Corners {
  Precise at[Polygon::most_corners];
  int count = 0;

  void add(const Precise& corner) {
    if (count < Polygon::most_corners) at[count++] = corner;
  }
};

// Always from the inner end, so that the result does not depend on which way a triangle walks the edge.
Precise crossing(const Plane& plane, const Precise& inner, const Precise& outer) {
  const double t = plane.height(inner) / (plane.height(inner) - plane.height(outer));
  return {inner.x + t * (outer.x - inner.x), inner.y + t * (outer.y - inner.y),
          inner.z + t * (outer.z - inner.z)};
}

// One step of Sutherland and Hodgman's algorithm.
Corners cut(const Corners& polygon, const Plane& plane) {
  Corners kept;
  for (int i = 0; i < polygon.count; ++i) {
    const Precise &from = polygon.at[i], &to = polygon.at[(i + 1) % polygon.count];
    const bool from_inside = plane.height(from) >= 0, to_inside = plane.height(to) >= 0;
    if (from_inside) kept.add(from);
    if (from_inside != to_inside)
      kept.add(from_inside ? crossing(plane, from, to) : crossing(plane, to, from));
  }
  return kept;
}

// (x, y, w), which lies on the screen at (x/w, y/w).
Precise homogeneous(const Frame& frame, const vec3& corner) {
  return {corner.x, corner.y, frame.world.camera.orthographic ? 1 : corner.z};
}

// The line through two corners: zero on it, and in proportion to the third corner's weight elsewhere.
Precise line_through(const Frame& frame, const vec3& from, const vec3& to) {
  const Precise a = homogeneous(frame, from), b = homogeneous(frame, to);
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

}  // namespace

Polygon clip(const Frame& frame, const vec3 (&corners)[3]) {
  Corners polygon;
  for (const vec3& corner : corners) {
    if (!std::isfinite(corner.x) || !std::isfinite(corner.y) || !std::isfinite(corner.z)) return {};
    polygon.add(Precise(corner));
  }

  const double fixed = frame.world.camera.orthographic ? guard_band : 0, widening = guard_band - fixed;
  // The sides come first. They leave nothing behind the camera, so a near plane of almost 0 is cut precisely.
  const Plane planes[] = {{{1, 0, widening}, fixed},  {{-1, 0, widening}, fixed}, {{0, 1, widening}, fixed},
                          {{0, -1, widening}, fixed}, {{0, 0, 1}, -frame.near},   {{0, 0, -1}, frame.far}};
  for (const Plane& plane : planes) polygon = cut(polygon, plane);

  Polygon result;
  for (; result.count < polygon.count; ++result.count) {
    vec3& corner = result.corners[result.count] = vec3(polygon.at[result.count]);
    corner.z = std::max(corner.z, frame.near);
  }
  return result;
}

bool runs_clockwise(const Frame& frame, const vec3 (&corners)[3]) {
  return Plane{line_through(frame, corners[1], corners[2]), 0}.height(homogeneous(frame, corners[0])) > 0;
}

WeightPlanes<float> weight_planes(const Frame& frame, const vec3 (&corners)[3]) {
  const Precise zeroth = line_through(frame, corners[1], corners[2]);
  const Precise first = line_through(frame, corners[2], corners[0]);
  const Precise second = line_through(frame, corners[0], corners[1]);
  const Precise total(zeroth.x + first.x + second.x, zeroth.y + first.y + second.y,
                      zeroth.z + first.z + second.z);
  // Only ratios matter, so scale into the range of a float.
  const double scale = 1 / std::max({std::abs(total.x), std::abs(total.y), std::abs(total.z), 1e-300});
  const auto scaled = [&](const Precise& p) { return vec3(Precise(p.x * scale, p.y * scale, p.z * scale)); };
  return {scaled(first), scaled(second), scaled(total)};
}

}  // namespace kiln::stages
