#include "tools/assets/kit/shape.hpp"

namespace kiln::art {
namespace {

// The shape with its box fitted around `points`.
Shape around(const std::vector<vec2>& points, std::function<float(vec2)> distance) {
  Shape shape{std::move(distance), points[0], points[0]};
  for (const vec2 p : points) {
    shape.low = {std::min(shape.low.x, p.x), std::min(shape.low.y, p.y)};
    shape.high = {std::max(shape.high.x, p.x), std::max(shape.high.y, p.y)};
  }
  return shape;
}

// How far from a to b the point nearest to p lies, in 0..1.
float nearest_along(vec2 a, vec2 b, vec2 p) {
  return saturate(dot(p - a, b - a) / (dot(b - a, b - a) + 1e-9f));
}

}  // namespace

Shape Shape::grown(float by) const {
  return {[inner = distance, by](vec2 p) { return inner(p) - by; }, low - by, high + by};
}

Shape Shape::moved(vec2 by) const {
  return {[inner = distance, by](vec2 p) { return inner(p - by); }, low + by, high + by};
}

Shape Shape::turned(float degrees, vec2 pivot) const {
  std::vector<vec2> corners{low, high, {low.x, high.y}, {high.x, low.y}};
  for (vec2& corner : corners) corner = pivot + turn(corner - pivot, degrees);
  return around(corners, [inner = distance, pivot, x = heading(degrees), y = heading(degrees + 90)](vec2 p) {
    return inner(pivot + vec2(dot(p - pivot, x), dot(p - pivot, y)));
  });
}

Shape circle(vec2 center, float radius) {
  return {[=](vec2 p) { return length(p - center) - radius; }, center - radius, center + radius};
}

Shape ellipse(vec2 center, vec2 radii, float degrees) {
  const auto distance = [=](vec2 p) {
    // The implicit function over the length of its gradient is close to the distance near the edge.
    const vec2 q = (p - center) / radii + 1e-6f;
    return length(q) * (length(q) - 1) / length(q / radii);
  };
  return Shape{distance, center - radii, center + radii}.turned(degrees, center);
}

Shape rectangle(vec2 low, vec2 high) { return polygon({low, {high.x, low.y}, high, {low.x, high.y}}); }

Shape polygon(const std::vector<vec2>& corners) {
  return around(corners, [corners](vec2 p) {
    float nearest = 1e9f;
    bool inside = false;
    vec2 a = corners.back();
    for (const vec2 b : corners) {
      nearest = std::min(nearest, length(p - mix(a, b, nearest_along(a, b, p))));
      if ((a.y > p.y) != (b.y > p.y) && p.x < mix(a.x, b.x, (p.y - a.y) / (b.y - a.y))) inside = !inside;
      a = b;
    }
    return inside ? -nearest : nearest;
  });
}

Shape blob(const std::vector<vec2>& points) { return polygon(spline(points, 6, true)); }

Shape stroke(const std::vector<vec3>& points) {
  const std::vector<vec3> path = spline(points, points.size() > 2 ? 5 : 1);
  std::vector<vec2> extremes;
  for (const vec3 p : path) extremes.insert(extremes.end(), {p.xy() - p.z, p.xy() + p.z});
  return around(extremes, [path](vec2 p) {
    float nearest = 1e9f;
    for (std::size_t i = 1; i < path.size(); ++i) {
      const vec3 on_path = mix(path[i - 1], path[i], nearest_along(path[i - 1].xy(), path[i].xy(), p));
      nearest = std::min(nearest, length(p - on_path.xy()) - on_path.z);
    }
    return nearest;
  });
}

Shape operator|(const Shape& a, const Shape& b) {
  return around({a.low, a.high, b.low, b.high},
                [a, b](vec2 p) { return std::min(a.distance(p), b.distance(p)); });
}

Shape operator&(const Shape& a, const Shape& b) {
  return {[a, b](vec2 p) { return std::max(a.distance(p), b.distance(p)); }, a.low, a.high};
}

Shape operator-(const Shape& a, const Shape& b) {
  return {[a, b](vec2 p) { return std::max(a.distance(p), -b.distance(p)); }, a.low, a.high};
}

}  // namespace kiln::art
