// Ground, rock and plants.
#include "tools/assets/kit/noise.hpp"
#include "tools/assets/models/props.hpp"

namespace kiln::art {

Lighting afternoon() {
  return {.sky = {0.42f, 0.52f, 0.76f},
          .ground = {0.62f, 0.56f, 0.44f},
          .reach = 1.2f,
          .to_sun = {-0.6f, 0.72f, 0.5f},
          .sun = {0.95f, 0.74f, 0.42f}};
}

Model ground(vec2 low, vec2 high, const Paint& paint, float step) {
  return panel({low.x, 0, high.y}, {high.x - low.x, 0, 0}, {0, 0, low.y - high.y}, paint, step);
}

Model disc(float inner_radius, float outer_radius, const Paint& paint, float step, int sides) {
  const int rings = int(std::ceil((outer_radius - inner_radius) / step));
  std::vector<vec2> outline;
  for (int i = 0; i <= rings; ++i)
    outline.emplace_back(mix(outer_radius, inner_radius, float(i) / float(rings)), 0);
  return lathe(outline, paint, sides).changed([&](Vertex& v) {
    v.uv = vec2(v.position.x, v.position.z) / paint.tile;
  });
}

Model crag(float radius, float depth, const Paint& paint, int sides, int seed) {
  return surface(sides, sides / 6, paint,
                 [&](float u, float v) {
                   const float rough = clouds({fract(u), v}, {sides / 4, 2}, 2, seed) * fade(1, 0.8f, v);
                   const vec2 around =
                       heading(360 * u) * (radius * v * (1.9f - 0.9f * v) * (1 + 0.13f * rough));
                   return vec3(around.y, -depth * (1 - v), around.x);
                 })
      .changed([&](Vertex& v) { v.uv = vec2(v.position.x, -v.position.y) / paint.tile; });
}

// Cards of leaves at all angles, lit as if they lay on one smooth ball.
Model bush(vec3 center, vec3 radii, std::uint32_t color, int clumps, int seed) {
  Random random(seed);
  const float size =
      2.3f * std::sqrt((radii.x * radii.y + radii.y * radii.z + radii.x * radii.z) / float(clumps));
  Model model;
  for (int i = 0; i < clumps; ++i) {
    const vec3 out = random.direction(), facing = normalize(out + random.direction() * 0.6f);
    const vec3 right = normalize(cross(vec3(0.01f, 1, 0), facing)) * size, up = cross(facing, right);
    const Paint paint{rgb(color) * (0.9f + 0.14f * out.y) + vec3(random(-0.04f, 0.06f), 0, 0), "leaves.png",
                      size * 2};
    const Model card = surface(1, 1, paint, [&](float u, float v) {
      return out * radii * 0.75f + right * (2 * u - 1) + up * (2 * v - 1);
    });
    model += card.changed([&](Vertex& v) { v.normal = normalize(v.position / radii + vec3(0, 0.4f, 0)); });
  }
  return model.moved(center);
}

Model tree(float height, std::uint32_t color, int seed, int clumps) {
  const Paint bark{rgb(0x8a6248)};
  Model model = tube({{0, 0, 0, 0.06f}, {0.01f, 0.12f, 0, 0.036f}, {-0.02f, 0.6f, 0, 0.025f}}, bark, 6, 2);
  model += bush({0, 0.74f, 0}, {0.24f, 0.22f, 0.24f}, color, clumps * 2 / 5, seed);
  for (int i = 0; i < 3; ++i) {
    const vec2 out = heading(120.0f * i + 50.0f * seed) * 0.19f;
    model += bush({out.x, 0.5f + 0.04f * i, out.y}, {0.18f, 0.14f, 0.18f}, color, clumps / 5, seed + i + 1);
  }
  return model.scaled(height);
}

Model flower_bed(vec2 center, vec2 radii, int count, int seed) {
  Random random(seed);
  Model model;
  for (int i = 0; i < count; ++i) {
    const vec2 at = center + random.in_disc() * radii;
    const float size = random(0.32f, 0.52f);
    const Model card = panel({}, {1, 0, 0}, {0, 1, 0}, {vec3(1), "flowers.png"})
                           .moved({-0.5f, 0, 0})
                           .scaled(size)
                           .changed([](Vertex& v) {
                             v.normal = {0, 1, 0};
                             // Short of the edges, where the roots would wrap round to the top.
                             v.uv.y = 0.98f + 0.97f * v.uv.y;
                           });
    for (const float degrees : {-35.0f, 55.0f}) model += card.turned({0, degrees, 0}).moved({at.x, 0, at.y});
  }
  return model;
}

}  // namespace kiln::art
