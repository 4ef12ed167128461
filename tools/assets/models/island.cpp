// A ruin on a floating island at dusk: the stage on which all five effects meet.
#include "tools/assets/kit/noise.hpp"
#include "tools/assets/models/models.hpp"
#include "tools/assets/models/props.hpp"

namespace kiln::art {
namespace {

constexpr vec3 radii(6.3f, 1, 3.9f);
constexpr float wall_face = -1.7f;
const Paint pale_stone{rgb(0xe0e0d8)};

Model land() {
  const auto mapped = [](const Model& flat, float tile) {
    return flat.changed([=](Vertex& v) { v.uv = vec2(v.position.x, v.position.z) / tile; });
  };
  Model model = mapped(disc(0, 1, turf(), 0.07f, 72).scaled(radii), 4);
  model += surface(72, 1, turf(), [](float u, float v) {
    const vec2 around = heading(360 * u) * (1.012f - 0.012f * v);
    return vec3(around.y, (v - 1) * (0.16f + 0.2f * hash(int(u * 72 + 0.5f) % 72)), around.x) * radii;
  });
  model += crag(radii.x * 0.985f, 4.6f, {rgb(0xe8c8c0), "flagstones.jpg", 5.5f}, 72, 2)
               .scaled({1, 1, radii.z / radii.x})
               .moved({0, -0.05f, 0});
  model = model.changed([](Vertex& v) {
    const float bay = 1 + 0.025f * noise(vec2(v.position.x, v.position.z) / 16, {9, 9}, 4);
    v.position *= vec3(bay, 1, bay);
  });
  // Ivy hangs over the front edge.
  for (int i = 0; i < 26; ++i) {
    const vec2 at = heading(7.2f * i - 90) * vec2(radii.z, radii.x);
    const float drop = 0.16f + 0.5f * square(square(hash(i, 8)));
    model += bush({at.y, -0.12f - 0.8f * drop, at.x}, {0.42f - 0.3f * drop, drop, 0.16f}, 0x80c868,
                  6 + int(drop * 22), i);
  }
  return model += mapped(disc(0, 1, floor_stone(0xfff0e0), 0.11f, 48)
                             .scaled({4.7f, 1, 2.7f})
                             .moved({-0.3f, 0.01f, -0.1f}),
                         2.6f);
}

// The painting hangs in the middle, at a height of 2.6.
Model ruin() {
  Model model = box({-2.7f, 0, wall_face - 0.6f}, {2.7f, 4.9f, wall_face}, wall_stone(0xc8c4d8), 0.45f);
  model += box({-2.9f, 4.9f, wall_face - 0.7f}, {2.9f, 5.08f, wall_face + 0.2f}, pale_stone, 1.5f);
  model += box({-2.7f, 0, wall_face}, {2.7f, 0.25f, wall_face + 0.6f}, pale_stone, 0.9f);
  model += column(4.9f, 0.2f, pale_stone).moved({2.75f, 0, wall_face + 0.1f}).paired();
  for (int i = 0; i < 3; ++i) {
    model += box({2.7f + 0.65f * i, 0, wall_face - 0.55f},
                 {3.35f + 0.65f * i, 2.925f - 0.975f * i, wall_face - 0.05f}, wall_stone(), 0.7f);
  }
  model += bush({-2.5f, 4.95f, wall_face + 0.1f}, {0.8f, 0.3f, 0.4f}, 0x78c060, 22, 1);
  model += bush({-2.9f, 4.2f, wall_face + 0.3f}, {0.25f, 0.7f, 0.25f}, 0x78c060, 18, 2);
  return model;
}

Model tower() {
  Model model = surface(20, 9, wall_stone(0xc8c8e0), [](float u, float v) {
    return vec3(1.3f * sine(360 * u), 3.9f * v, 1.3f * cosine(360 * u));
  });
  model += lathe({{1.3f, 3.6f}, {1.5f, 3.85f}, {1.5f, 3.95f}}, pale_stone, 20);
  model += lathe({{1.68f, 3.9f}, {1.05f, 4.55f}, {0.5f, 5.25f}, {0.02f, 6.1f}},
                 {rgb(0x58a8c0), "shingles.jpg", 1.7f}, 20);
  Model window = doorway(0.28f, 0.48f, pale_stone).moved({0, -0.08f, -0.01f}) +=
      doorway(0.2f, 0.4f, shining(0xffd078));
  window += box({-0.015f, 0, 0}, {0.015f, 0.6f, 0.02f}, {rgb(0x503830)});
  window += box({-0.2f, 0.3f, 0}, {0.2f, 0.33f, 0.02f}, {rgb(0x503830)});
  model += window.moved({0, 2.65f, 1.32f}).turned({0, 18, 0});
  model += ball({0, 6.1f, 0}, vec3(0.09f), {rgb(0xffd860)}, 8);
  Model door = arch(0.55f, 1.35f, 0.5f, 0xd8d0d0).moved({0, 0, 1.42f});
  door += doorway(0.57f, 1.35f, {rgb(0x241c38)}).moved({0, 0, 1.32f});
  return model += door.turned({0, 18, 0});
}

}  // namespace

Model island() {
  Model model = land();
  model += ruin();
  model += tower().moved({-4.15f, 0, -1.3f});
  model += plinth().moved({3.3f, 0, 0.9f});
  model += tree(5.4f, 0xffc0e0, 3, 130).moved({4.3f, 0, -3.0f});
  model += bush({-5.7f, 0.25f, 0}, {0.55f, 0.45f, 0.6f}, 0x70b860, 20, 4);
  model += bush({4.7f, 0.3f, -1.2f}, {0.7f, 0.5f, 0.5f}, 0x70b860, 20, 5);
  model += flower_bed({-2.6f, 3.0f}, {1.2f, 0.3f}, 7, 1);
  model += flower_bed({2.8f, 2.9f}, {1.3f, 0.35f}, 8, 2);
  model += flower_bed({-5.2f, 1.6f}, {0.4f, 0.4f}, 3, 3);
  return baked(model, {.sky = {0.13f, 0.19f, 0.46f},
                       .ground = {0.2f, 0.12f, 0.26f},
                       .to_sun = {0.9f, 0.36f, 0.3f},
                       .sun = {0.95f, 0.58f, 0.34f},
                       .lamps = {{{-2.85f, 1.7f, 0.5f}, {2.4f, 1.15f, 0.25f}},
                                 {{0.3f, 3.0f, 2.4f}, {5.6f, 4.8f, 2.8f}, 0.4f},
                                 {{5.2f, 5.6f, 0.2f}, {4, 3.6f, 4.4f}, 0.4f}}});
}

}  // namespace kiln::art
