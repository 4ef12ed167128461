#include "rasterizer/stages/clip.hpp"

#include <cmath>

#include "rasterizer/stages/homogeneous.hpp"

namespace kiln::stages {
namespace {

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

}  // namespace

Polygon clip(const PassState& pass, const vec3 (&corners)[3]) {
  Corners polygon;
  for (const vec3& corner : corners) {
    if (!std::isfinite(corner.x) || !std::isfinite(corner.y) || !std::isfinite(corner.z)) return {};
    polygon.add(Precise(corner));
  }

  const double fixed = pass.orthographic ? guard_band : 0, widening = guard_band - fixed;
  // The sides come first. They leave nothing behind the camera, so a near plane of almost 0 is cut precisely.
  const Plane planes[] = {{{1, 0, widening}, fixed},  {{-1, 0, widening}, fixed}, {{0, 1, widening}, fixed},
                          {{0, -1, widening}, fixed}, {{0, 0, 1}, -pass.near},    {{0, 0, -1}, pass.far}};
  for (const Plane& plane : planes) polygon = cut(polygon, plane);

  Polygon result;
  for (; result.count < polygon.count; ++result.count) {
    vec3& corner = result.corners[result.count] = vec3(polygon.at[result.count]);
    corner.z = std::max(corner.z, pass.near);
  }
  return result;
}

bool runs_clockwise(const PassState& pass, const vec3 (&corners)[3]) {
  return Plane{line_through(pass, Precise(corners[1]), Precise(corners[2])), 0}.height(
             homogeneous(pass, Precise(corners[0]))) > 0;
}

WeightPlanes<float> weight_planes(const PassState& pass, const vec3 (&corners)[3]) {
  const Precise zeroth = line_through(pass, Precise(corners[1]), Precise(corners[2]));
  const Precise first = line_through(pass, Precise(corners[2]), Precise(corners[0]));
  const Precise second = line_through(pass, Precise(corners[0]), Precise(corners[1]));
  const Precise total(zeroth.x + first.x + second.x, zeroth.y + first.y + second.y,
                      zeroth.z + first.z + second.z);
  // Only ratios matter, so scale into the range of a float.
  const double scale = 1 / std::max({std::abs(total.x), std::abs(total.y), std::abs(total.z), 1e-300});
  const auto scaled = [&](const Precise& p) { return vec3(Precise(p.x * scale, p.y * scale, p.z * scale)); };
  return {scaled(first), scaled(second), scaled(total)};
}

}  // namespace kiln::stages
