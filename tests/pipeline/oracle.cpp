#include "tests/pipeline/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace kiln::oracle {
namespace {

// For a perspective camera, at a distance of 1.
double pixels_per_unit(const Frame& frame) {
  const View& view = frame.view;
  return frame.height / (view.orthographic ? view.height : 2 * std::tan(view.fov * std::numbers::pi / 360));
}

// A point's position in the image is (x/z, y/z) of this.
glm::dvec3 project(const Frame& frame, const vec3& point) {
  const double w = frame.view.orthographic ? 1 : -point.z;
  const double scale = pixels_per_unit(frame);
  return {w * frame.width / 2 + scale * point.x, w * frame.height / 2 - scale * point.y, w};
}

// In 256ths of a pixel.
struct Point {
  std::int64_t x, y;
};

Point snap(glm::dvec2 position) { return {std::llrint(position.x * 256), std::llrint(position.y * 256)}; }

// Twice the area of a, b, c. Positive if they turn clockwise in the image.
std::int64_t area(Point a, Point b, Point c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

// Going clockwise, a top edge runs to the right and a left edge runs upwards.
bool is_top_or_left(Point from, Point to) { return to.y < from.y || (to.y == from.y && to.x > from.x); }

std::optional<Fragment> rasterize(const Frame& frame, const Triangle& triangle, Point sample) {
  Point corners[3];
  double depths[3];
  for (int i = 0; i < 3; ++i) {
    const glm::dvec3 projected = project(frame, triangle.corners[i]);
    corners[i] = snap(glm::dvec2(projected.x, projected.y) / projected.z);
    depths[i] = frame.view.orthographic ? triangle.corners[i].z : 1 / projected.z;
  }

  const std::int64_t signed_area = area(corners[0], corners[1], corners[2]);
  const bool is_front = signed_area < 0;
  if (signed_area == 0 || triangle.cull == (is_front ? Cull::front : Cull::back)) return {};
  if (is_front) {
    std::swap(corners[1], corners[2]);
    std::swap(depths[1], depths[2]);
  }

  const auto whole = static_cast<double>(std::abs(signed_area));
  Fragment fragment;
  double longest_edge = 0;
  for (int i = 0; i < 3; ++i) {
    const Point from = corners[(i + 1) % 3], to = corners[(i + 2) % 3];
    const std::int64_t part = area(from, to, sample);
    if (part < 0 || (part == 0 && !is_top_or_left(from, to))) return {};
    fragment.depth += depths[i] * static_cast<double>(part) / whole;
    longest_edge = std::max(longest_edge, std::hypot(to.x - from.x, to.y - from.y));
  }

  // A few roundings of the plane's largest term, which is steep across a sliver.
  const auto [low, high] = std::minmax({depths[0], depths[1], depths[2]});
  const double slope = (high - low) * longest_edge / whole;
  const double lever = std::max(longest_edge, std::hypot(sample.x, sample.y));
  fragment.error = 0x1p-21 * (std::max(-low, high) + slope * lever);
  // The plane may pass through the true corners or the snapped ones. They differ for corners between 256ths.
  const double distance = cast_ray(frame, triangle, glm::dvec2(sample.x, sample.y) / 256.0).distance;
  const double true_depth = frame.view.orthographic ? -distance : 1 / distance;
  if (std::isfinite(true_depth)) fragment.error += std::abs(true_depth - fragment.depth);
  return fragment;
}

// The mix of the corners that lands on `position`, by Cramer's rule.
// All three are positive inside the triangle.
glm::dvec3 corner_weights(const Frame& frame, const Triangle& triangle, glm::dvec2 position) {
  const glm::dvec3 a = project(frame, triangle.corners[0]);
  const glm::dvec3 b = project(frame, triangle.corners[1]);
  const glm::dvec3 c = project(frame, triangle.corners[2]);
  const glm::dvec3 ray(position, 1);
  const auto volume = [](glm::dvec3 u, glm::dvec3 v, glm::dvec3 w) { return glm::dot(u, glm::cross(v, w)); };
  return glm::dvec3(volume(ray, b, c), volume(a, ray, c), volume(a, b, ray)) / volume(a, b, c);
}

glm::dvec3 corner_distances(const Triangle& triangle) {
  return {-triangle.corners[0].z, -triangle.corners[1].z, -triangle.corners[2].z};
}

glm::dvec4 times_alpha(const Color& c) { return glm::dvec4(c.x, c.y, c.z, 1) * double{c.w}; }

}  // namespace

std::vector<glm::dvec2> sample_positions(const Frame& frame, int x, int y) {
  const auto from_bottom_left = [&](int right, int up) {
    return glm::dvec2(x + right / 16.0, y + 1 - up / 16.0);
  };
  if (frame.samples == 1) return {from_bottom_left(8, 8)};
  return {from_bottom_left(6, 2), from_bottom_left(14, 6), from_bottom_left(2, 10), from_bottom_left(10, 14)};
}

vec3 unproject(const Frame& frame, glm::dvec2 position, double distance) {
  const double scale = (frame.view.orthographic ? 1 : distance) / pixels_per_unit(frame);
  return to_float(
      {(position.x - frame.width / 2.0) * scale, (frame.height / 2.0 - position.y) * scale, -distance});
}

std::vector<Fragment> fragments_at(const Frame& frame, const std::vector<Triangle>& triangles,
                                   glm::dvec2 sample) {
  std::vector<Fragment> fragments;
  for (int i = 0; i < std::ssize(triangles); ++i) {
    if (const auto fragment = rasterize(frame, triangles[i], snap(sample))) {
      fragments.push_back({i, fragment->depth, fragment->error});
    }
  }
  std::stable_sort(fragments.begin(), fragments.end(),
                   [](const Fragment& a, const Fragment& b) { return a.depth < b.depth; });
  return fragments;
}

bool is_order_certain(const std::vector<Triangle>& triangles, const std::vector<Fragment>& fragments) {
  for (auto front = fragments.rbegin(); front != fragments.rend(); ++front) {
    for (auto back = front + 1; back != fragments.rend(); ++back) {
      const bool is_tie = triangles[front->triangle].corners == triangles[back->triangle].corners;
      if (!is_tie && front->depth - back->depth <= front->error + back->error) return false;
    }
    if (triangles[front->triangle].color.w == 1) break;
  }
  return true;
}

std::optional<glm::dvec4> pixel_color(const Frame& frame, const std::vector<Triangle>& triangles, int x,
                                      int y) {
  glm::dvec4 sum(0);
  for (const glm::dvec2 sample : sample_positions(frame, x, y)) {
    const std::vector<Fragment> fragments = fragments_at(frame, triangles, sample);
    if (!is_order_certain(triangles, fragments)) return {};
    glm::dvec4 color = times_alpha(frame.background);
    for (const Fragment& fragment : fragments) {
      const glm::dvec4 over = times_alpha(triangles[fragment.triangle].color);
      color = over + color * (1 - over.w);
    }
    sum += color;
  }
  if (sum.w == 0) return sum;
  return glm::dvec4(glm::dvec3(sum) / sum.w, sum.w / frame.samples);
}

Hit cast_ray(const Frame& frame, const Triangle& triangle, glm::dvec2 position) {
  const glm::dvec3 weights = corner_weights(frame, triangle, position);
  const glm::dvec3 barycentric = weights / (weights.x + weights.y + weights.z);
  return {barycentric, glm::dot(barycentric, corner_distances(triangle))};
}

Side side_of(const Frame& frame, const Triangle& triangle, glm::dvec2 position, double margin) {
  // Each of the five limits is a straight line in the image, so the corners of a square decide for all of it.
  std::array<int, 5> corners_within{};
  const glm::dvec3 distances = corner_distances(triangle);
  for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
    const glm::dvec3 weights = corner_weights(frame, triangle, position + margin * corner);
    for (int i = 0; i < 3; ++i) corners_within[i] += weights[i] > 0;
    corners_within[3] += glm::dot(weights, distances - frame.view.near) > 0;
    corners_within[4] += std::isinf(frame.view.far) || glm::dot(weights, frame.view.far - distances) > 0;
  }
  const int fewest = *std::min_element(corners_within.begin(), corners_within.end());
  return fewest == 4 ? Side::inside : fewest == 0 ? Side::outside : Side::too_close_to_tell;
}

}  // namespace kiln::oracle
