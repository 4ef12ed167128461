// Columns, arches and furnishings.
#include "tools/assets/models/models.hpp"
#include "tools/assets/models/props.hpp"

namespace kiln::art {
namespace {

const Paint iron{rgb(0x3c3844)}, gold{rgb(0xf4c458)};

}  // namespace

Model column(float height, float radius, const Paint& paint) {
  const float h = height / radius;
  Model model = lathe({{1.35f, 0.5f},
                       {1.4f, 0.7f},
                       {1.15f, 0.9f},
                       {1.2f, 1.05f},
                       {1, 1.2f},
                       {1, h * 0.3f},
                       {0.96f, h * 0.5f},
                       {0.92f, h * 0.7f},
                       {0.86f, h - 1.3f},
                       {1.02f, h - 1.15f},
                       {0.9f, h - 1},
                       {1.3f, h - 0.4f}},
                      paint, 12);
  model += box({-1.45f, 0, -1.45f}, {1.45f, 0.5f, 1.45f}, paint);
  model += box({-1.4f, h - 0.4f, -1.4f}, {1.4f, h, 1.4f}, paint);
  return model.scaled(radius);
}

Model doorway(float radius, float spring, const Paint& paint) {
  const auto point = [&](float u, float v) {
    return vec3(-radius * cosine(180 * u), v * (spring + radius * sine(180 * u)), 0);
  };
  return surface(8, 2, paint, point).changed([&](Vertex& v) { v.uv = v.position.xy() / paint.tile; });
}

Model arch(float radius, float spring, float depth, std::uint32_t color) {
  const auto block = [&](int seed) { return Paint{rgb(color) * (0.86f + 0.14f * hash(seed))}; };
  const float thick = 0.16f + radius * 0.15f, half = radius * 0.17f;
  Model model;
  for (int i = 0; i < 9; ++i) {
    const Model stone =
        box({-half, radius, -depth}, {half, radius + thick * (i == 4 ? 1.35f : 1), 0}, block(i));
    const Model wedge = stone.changed([&](Vertex& v) { v.position.x *= v.position.y / radius * 0.96f; });
    model += wedge.turned({0, 0, 20.0f * i - 80}).moved({0, spring, 0});
  }
  for (int i = 0; i < 3; ++i) {
    model += box({radius, spring * i / 3, -depth},
                 {radius + thick * (i % 2 ? 1 : 1.3f), spring * (i + 1) / 3 - 0.025f, 0}, block(i + 20))
                 .paired();
  }
  return model;
}

Model banner(float width, float drop, std::uint32_t color) {
  const auto cloth = [&](float from, float to, float lift, const Paint& paint) {
    return surface(8, 3, paint, [&](float u, float v) {
      const float x = mix(from, to, u), hem = drop - width * std::abs(x) - lift * 8;
      return vec3(x * width, (v - 1) * hem, 0.06f + lift + 0.025f * sine(900 * x) * (1 - v));
    });
  };
  Model model = cloth(-0.5f, 0.5f, 0, gold) += cloth(-0.43f, 0.43f, 0.012f, {rgb(color)});
  model += panel({0, -drop * 0.45f - width * 0.3f, 0.11f}, vec3(0.2f, 0.3f, 0) * width,
                 vec3(-0.2f, 0.3f, 0) * width, gold);
  return model +=
         tube({{-0.6f * width, 0, 0.08f, 0.035f}, {0.6f * width, 0.001f, 0.08f, 0.035f}}, iron, 6, 1);
}

Model barrel() {
  Model model = lathe({{0.3f, 0}, {0.37f, 0.25f}, {0.38f, 0.6f}, {0.3f, 0.88f}, {0.3f, 0.88f}, {0, 0.84f}},
                      wood(0xe0d0c0), 10);
  model += lathe({{0.36f, 0.16f}, {0.38f, 0.24f}}, iron, 10);
  return model += lathe({{0.385f, 0.62f}, {0.365f, 0.7f}}, iron, 10);
}

Model lantern(float height) {
  Model lamp = lathe({{0.1f, -0.17f}, {0.17f, 0.15f}}, shining(0xffe6a0), 6);
  lamp += lathe({{0.24f, 0.14f}, {0.07f, 0.28f}, {0, 0.42f}}, iron, 6);
  lamp += lathe({{0.13f, -height}, {0.04f, 0.25f - height}, {0.03f, -0.3f}, {0.13f, -0.17f}}, iron, 6);
  return lamp.moved({0, height, 0});
}

// Its top is at a height of 0.4.
Model plinth() {
  return lathe({{1.05f, 0},
                {1.05f, 0.09f},
                {1.05f, 0.09f},
                {0.95f, 0.11f},
                {0.9f, 0.2f},
                {0.93f, 0.29f},
                {1, 0.32f},
                {1, 0.4f},
                {1, 0.4f},
                {0, 0.4f}},
               {rgb(0xe8e0dc)}, 32);
}

// A plinth on a fluted shaft that reaches far down.
Model pillar() {
  const Paint marble{rgb(0xe8e0dc)};
  Model model = plinth() +=
      lathe({{0.56f, -0.42f}, {0.64f, -0.36f}, {0.6f, -0.28f}, {0.74f, -0.1f}, {1.05f, 0}}, marble, 32);
  return model += surface(64, 1, marble, [](float u, float v) {
           const vec2 around = heading(360 * u) * (0.53f + 0.022f * cosine(360 * 16 * u));
           return vec3(around.y, mix(-6.0f, -0.4f, v), around.x);
         });
}

// Its fire burns at a height of 1.3.
Model brazier() {
  Model model = lathe({{0.3f, 0},
                       {0.28f, 0.07f},
                       {0.1f, 0.16f},
                       {0.045f, 0.3f},
                       {0.045f, 0.62f},
                       {0.09f, 0.68f},
                       {0.045f, 0.74f},
                       {0.05f, 1.02f},
                       {0.2f, 1.12f},
                       {0.27f, 1.28f},
                       {0.27f, 1.28f}},
                      iron, 12);
  model += lathe({{0.27f, 1.26f}, {0.3f, 1.29f}, {0.26f, 1.32f}}, gold, 12);
  model += lathe({{0.26f, 1.3f}, {0, 1.36f}}, shining(0xff8030), 12);
  return baked(model, {.sky = {1.6f, 1.1f, 0.7f}, .ground = {0.2f, 0.2f, 0.4f}, .reach = 0.01f});
}

}  // namespace kiln::art
