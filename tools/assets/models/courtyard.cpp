// A lily pool on a wet evening. The water, 8 by 5 at a height of 0, is left to the scene.
#include "tools/assets/models/models.hpp"
#include "tools/assets/models/props.hpp"

namespace kiln::art {
namespace {

Model basin() {
  const Paint tiles{vec3(1), "mosaic.jpg", 2};
  Model model = ground({-4, -2.5f}, {4, 2.5f}, tiles, 0.6f).moved({0, -0.5f, 0});
  const auto edge = [&](float half_length, float distance, int seed) {
    Model side = panel({-half_length, -0.5f, -distance}, {2 * half_length, 0, 0}, {0, 0.7f, 0}, tiles, 0.7f);
    for (float x = -half_length; x < half_length; ++x) {
      const Paint coping{gradient({0xd0c8c8, 0xf4e8d8}, hash(int(x * 2), seed))};
      side += box({x + 0.012f, 0.12f, -distance - 0.45f}, {x + 0.988f, 0.26f, -distance + 0.05f}, coping);
    }
    return side;
  };
  for (const float degrees : {0.0f, 180.0f}) {
    model += edge(4, 2.5f, int(degrees)).turned({0, degrees, 0});
    model += edge(2.5f, 4, int(degrees) + 1).turned({0, degrees + 90, 0});
  }
  const Model post = box({3.92f, 0, 2.42f}, {4.55f, 0.36f, 3.05f}, {rgb(0xece0d4)}).paired();
  return (model += post) += post.scaled({1, 1, -1});
}

Model lily_pad(float radius, vec3 green) {
  const Model pad = surface(14, 1, {green}, [](float u, float v) {
    const vec2 p = heading(12 + 336 * u) * (1.001f - v);
    return vec3(p.y, 0.03f, p.x);
  });
  return pad.changed([](Vertex& v) { v.color *= 1.5f - 0.6f * length(v.position); })
      .scaled({radius, 1, radius});
}

Model lily_flower() {
  Model model = ball({0, 0.12f, 0}, vec3(0.05f), shining(0xffd850), 6);
  for (int i = 0; i < 14; ++i) {
    const Model petal = surface(2, 3, {}, [](float u, float v) {
      return vec3((u - 0.5f) * 0.14f * (sine(180 * v) + 0.01f), 0.08f * v * v, -0.25f * v);
    });
    const Model pink = petal.changed([](Vertex& v) {
      v.color = linear(gradient({0xffffff, 0xff88b8}, -4 * v.position.z)), v.glows = true;
    });
    model += pink.two_sided()
                 .turned({i < 8 ? 8.0f : 38.0f, i < 8 ? 45.0f * i : 60.0f * i + 15, 0})
                 .moved({0, 0.05f, 0});
  }
  return model;
}

}  // namespace

Model courtyard() {
  const Paint paving = floor_stone(0xc8d0e0);
  Model model = ground({-9, -5}, {9, -2.9f}, paving, 0.45f);
  model += ground({-9, 2.9f}, {9, 5}, paving, 0.8f);
  model += ground({4.4f, -2.9f}, {9, 2.9f}, paving, 0.6f);
  model += ground({-9, -2.9f}, {-4.4f, 2.9f}, paving, 0.6f);
  model = model.moved({0, 0.14f, 0});
  model += basin();
  model += panel({-9, 0, -5}, {18, 0, 0}, {0, 4, 0}, wall_stone(), 0.5f);
  model += arch(0.9f, 1.5f, 0.2f, 0xe8e0d8).moved({0, 0.14f, -4.8f});
  model += doorway(0.92f, 1.5f, wood(0xc0a8a0)).moved({0, 0.14f, -4.95f});

  Random random(4);
  for (int i = 0; i < 5; ++i) {
    const vec3 at(2.3f + 1.25f * i, 0.65f, -4.3f + square(float(i)) * 0.2f);
    model += bush(at, vec3(0.85f, random(0.6f, 0.95f), 0.65f), i % 3 == 1 ? 0xc890e0 : 0x68b468, 22, i);
    model += bush(at * vec3(-1, 1, 1), vec3(0.85f, random(0.6f, 0.95f), 0.65f),
                  i % 3 == 0 ? 0xf098c0 : 0x58a870, 22, i + 9);
  }
  for (const vec3 pad : {vec3(-3.1f, 1.3f, 0.5f),
                         {-2.3f, 1.85f, 0.34f},
                         {-3.4f, 0.35f, 0.3f},
                         {3.0f, -1.5f, 0.48f},
                         {2.15f, -1.9f, 0.3f},
                         {3.4f, -0.6f, 0.32f},
                         {2.9f, 1.8f, 0.36f}}) {
    const vec3 green = gradient({0x58b058, 0x98d060}, random());
    model += lily_pad(pad.z, green).turned({0, random(0, 360), 0}).moved({pad.x, 0, pad.y});
    if (pad.z > 0.4f) model += lily_flower().scaled(1.3f).moved({pad.x + 0.1f, 0, pad.y});
  }
  model += lantern(1.1f).moved({4.23f, 0.36f, -2.73f}).paired();
  const vec3 flame(4.2f, 2.3f, 0.6f);
  return baked(model, {.sky = {0.17f, 0.27f, 0.48f},
                       .ground = {0.06f, 0.1f, 0.18f},
                       .lamps = {{{3.95f, 1.5f, -2.9f}, flame},
                                 {{-3.95f, 1.5f, -2.9f}, flame},
                                 {{0, 2.2f, -4.1f}, flame * 0.5f}}});
}

}  // namespace kiln::art
