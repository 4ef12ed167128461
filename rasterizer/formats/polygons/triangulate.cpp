// Ear clipping: cut off a convex corner whose triangle holds no other corner, and repeat.
#include "rasterizer/formats/polygons/triangulate.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <set>
#include <utility>

namespace kiln {
namespace {

// Twice the signed area; positive for a left turn.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

glm::dvec3 area_normal(std::span<const Corner> polygon, std::span<const glm::dvec3> positions) {
  const auto spoke = [&](std::size_t i) {
    return positions[polygon[i].position] - positions[polygon[0].position];
  };
  glm::dvec3 sum(0);
  for (std::size_t i = 2; i < polygon.size(); ++i) sum += glm::cross(spoke(i - 1), spoke(i));
  return sum;
}

// A fan covers the polygon exactly when none of its triangles faces backwards.
bool fan_fits(std::span<const Corner> polygon, std::span<const glm::dvec3> positions) {
  const glm::dvec3 normal = area_normal(polygon, positions);
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    const Corner triangle[] = {polygon[0], polygon[i - 1], polygon[i]};
    if (glm::dot(area_normal(triangle, positions), normal) < 0) return false;
  }
  return true;
}

// The corners that are left, as a ring that runs counter-clockwise in the plane.
class Ring {
 public:
  struct Node {
    glm::dvec2 point;
    std::size_t previous, next;
    bool is_cut = false;
  };

  Ring(std::span<const Corner> polygon, std::span<const glm::dvec3> positions) {
    const glm::dvec3 normal = area_normal(polygon, positions), size = glm::abs(normal);
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    const std::size_t n = polygon.size();
    for (std::size_t i = 0; i < n; ++i) {
      const glm::dvec3& p = positions[polygon[i].position];
      const glm::dvec2 point(p[(axis + 1) % 3], normal[axis] > 0 ? p[(axis + 2) % 3] : -p[(axis + 2) % 3]);
      nodes_.push_back({point, (i + n - 1) % n, (i + 1) % n});
    }
    for (std::size_t i = 0; i < n; ++i) {
      if (turn_at(i) <= 0) hollows_.push_back({nodes_[i].point.x, i});
    }
    std::sort(hollows_.begin(), hollows_.end());
  }

  const Node& operator[](std::size_t i) const { return nodes_[i]; }

  bool is_ear(std::size_t i) const {
    if (turn_at(i) <= 0) return turn_at(i) == 0;
    const glm::dvec2 &a = nodes_[nodes_[i].previous].point, &b = nodes_[i].point,
                     &c = nodes_[nodes_[i].next].point;
    const double right = std::max({a.x, b.x, c.x});
    const double bottom = std::min({a.y, b.y, c.y}), top = std::max({a.y, b.y, c.y});
    auto hollow = std::lower_bound(hollows_.begin(), hollows_.end(), Hollow(std::min({a.x, b.x, c.x}), 0));
    for (; hollow != hollows_.end() && hollow->first <= right; ++hollow) {
      const glm::dvec2& p = nodes_[hollow->second].point;
      if (p.y < bottom || p.y > top) continue;
      // The bridge to a hole visits two points twice.
      if (nodes_[hollow->second].is_cut || p == a || p == b || p == c) continue;
      if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
    }
    return true;
  }

  void cut(std::size_t i) {
    nodes_[i].is_cut = true;
    nodes_[nodes_[i].previous].next = nodes_[i].next;
    nodes_[nodes_[i].next].previous = nodes_[i].previous;
  }

 private:
  using Hollow = std::pair<double, std::size_t>;

  double turn_at(std::size_t i) const {
    return turn(nodes_[nodes_[i].previous].point, nodes_[i].point, nodes_[nodes_[i].next].point);
  }

  std::vector<Node> nodes_;
  std::vector<Hollow> hollows_;  // Only a corner that is not convex can spoil an ear. Sorted by x.
};

}  // namespace

void triangulate(std::span<const Corner> polygon, std::span<const glm::dvec3> positions,
                 std::vector<Corner>& out) {
  const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
    for (const std::size_t i : {a, b, c}) out.push_back(polygon[i]);
  };
  if (fan_fits(polygon, positions)) {
    for (std::size_t i = 2; i < polygon.size(); ++i) add(0, i - 1, i);
    return;
  }

  Ring ring(polygon, positions);
  std::size_t from = 0, left = polygon.size();
  const auto cut = [&](std::size_t ear) {
    add(ring[ear].previous, ear, ring[ear].next);
    ring.cut(ear);
    --left;
    from = ring[ring[ear].next].next;  // Skipping a corner gives fewer slivers.
  };

  // Cutting an ear changes only its two neighbours, so a corner that failed waits for that. All get another
  // try in the end, for polygons that touch themselves.
  for (std::size_t left_before = 0; left >= 3 && left != std::exchange(left_before, left);) {
    std::set<std::size_t> untried;
    for (std::size_t i = from; untried.insert(i).second;) i = ring[i].next;
    while (left >= 3 && !untried.empty()) {
      const auto next = untried.lower_bound(from);
      const std::size_t at = untried.extract(next == untried.end() ? untried.begin() : next).value();
      if (!ring.is_ear(at)) continue;
      untried.insert({ring[at].previous, ring[at].next});
      cut(at);
    }
  }
  // A polygon that crosses itself runs out of ears, and the rest is cut anyhow.
  from = ring[from].next;
  while (left >= 3) cut(from);
}

}  // namespace kiln
