#include "tools/assets/kit/bake.hpp"

namespace kiln::art {
namespace {

constexpr int leaf_size = 4;

// Point i of `count` spread evenly over the unit sphere, along a golden-angle spiral.
vec3 sphere_point(int i, int count) {
  const float y = 1 - 2 * (float(i) + 0.5f) / float(count);
  const vec2 around = heading(137.508f * float(i)) * std::sqrt(1 - y * y);
  return {around.x, y, around.y};
}

}  // namespace

Baker::Baker(const Model& shadow_casters, Lighting lighting) : lighting_(std::move(lighting)) {
  for (const Part& part : shadow_casters.parts) {
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
      const auto corner = [&](int k) { return part.vertices[part.indices[i + k]].position; };
      if (part.vertices[part.indices[i]].glows) continue;
      // A cutout is mostly holes, so a smaller triangle stands in for it.
      const float size = part.cutout() ? 0.55f : 1;
      const vec3 start = mix((corner(0) + corner(2)) / 2, corner(0), size);
      triangles_.push_back({start, (corner(1) - corner(0)) * size, (corner(2) - corner(0)) * size});
    }
  }
  build(0, int(triangles_.size()));
}

void Baker::build(int first, int count) {
  const auto begin = triangles_.begin() + first, end = begin + count;
  vec3 low(1e9f), high(-1e9f);
  for (auto t = begin; t != end; ++t) {
    for (const vec3 p : {t->corner, t->corner + t->edge1, t->corner + t->edge2}) {
      for (int i = 0; i < 3; ++i) low[i] = std::min(low[i], p[i]), high[i] = std::max(high[i], p[i]);
    }
  }
  const std::size_t node = nodes_.size();
  nodes_.push_back({low, high, first, count > leaf_size ? 0 : count, 0});
  if (count > leaf_size) {
    const vec3 size = high - low;
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    std::stable_sort(begin, end,
                     [&](const Triangle& a, const Triangle& b) { return a.corner[axis] < b.corner[axis]; });
    build(first, count / 2);
    build(first + count / 2, count - count / 2);
  }
  nodes_[node].skip = int(nodes_.size());
}

// Only the fronts of triangles block. A vertex buried in a neighbouring solid then sees out of it, and does
// not smear darkness over the visible part of its face.
bool Baker::blocked(vec3 from, vec3 span) const {
  const vec3 inverse = 1 / (span + 1e-9f);
  for (int n = 0; n < int(nodes_.size());) {
    const Node& node = nodes_[n];
    const vec3 a = (node.low - from) * inverse, b = (node.high - from) * inverse;
    const float enter = std::max({std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z), 0.0f});
    const float leave = std::min({std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z), 1.0f});
    n = enter > leave ? node.skip : n + 1;
    for (int i = 0; enter <= leave && i < node.count; ++i) {
      // Möller and Trumbore's test, with the division left out.
      const Triangle& t = triangles_[node.first + i];
      const vec3 p = cross(span, t.edge2), q = cross(from - t.corner, t.edge1);
      const float whole = dot(t.edge1, p), u = dot(from - t.corner, p), v = dot(span, q),
                  along = dot(t.edge2, q);
      if (u >= 0 && v >= 0 && u + v <= whole && along > 0 && along < whole) return true;
    }
  }
  return false;
}

vec3 Baker::light_at(vec3 position, vec3 normal, int rays) const {
  const vec3 from = position + normal * 0.004f;
  vec3 light;
  for (int i = 0; i < rays; ++i) {
    const vec3 direction = normalize(normal + sphere_point(i, rays));  // Cosine-weighted.
    const float openness = blocked(from, direction * lighting_.reach) ? 0.2f : 1;
    light += mix(lighting_.ground, lighting_.sky, direction.y / 2 + 0.5f) * (openness / float(rays));
  }
  const auto shine = [&](vec3 to_light, float radius, vec3 color) {
    const float facing = dot(normal, normalize(to_light));
    const int samples = rays / 4;
    for (int i = 0; i < samples && facing > 0; ++i) {
      if (!blocked(from, to_light + sphere_point(i, samples) * radius))
        light += color * (facing / float(samples));
    }
  };
  if (length(lighting_.sun) > 0) shine(normalize(lighting_.to_sun) * 100, 3, lighting_.sun);
  for (const Lamp& lamp : lighting_.lamps) {
    const vec3 to_lamp = lamp.position - position;
    shine(to_lamp, lamp.radius, lamp.color / (dot(to_lamp, to_lamp) + 0.3f));
  }
  return light;
}

Model Baker::shade(const Model& model) const {
  Model shaded = model.changed([&](Vertex& v) {
    if (v.glows) return;
    v.color *= light_at(v.position, v.normal);
    v.color /= std::max({v.color.x, v.color.y, v.color.z, 1.0f});  // Too much light keeps its hue.
  });
  shaded.lit = true;
  return shaded;
}

Model baked(const Model& model, const Lighting& lighting) { return Baker(model, lighting).shade(model); }

Model occluded(const Model& model, float reach) { return {baked(model, {.reach = reach}).parts}; }

}  // namespace kiln::art
