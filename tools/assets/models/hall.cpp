// A picture gallery. The wall is at z = 0, and its painting hangs at a height of 2.75.
#include "tools/assets/models/models.hpp"
#include "tools/assets/models/props.hpp"

namespace kiln::art {
namespace {

const Paint marble{rgb(0xf8ecd8)}, brass{rgb(0xf0b850)}, carpet{rgb(0x28609c)};
constexpr vec3 sconce(4.9f, 3.3f, 0.42f);

// The right half of everything that is not flat.
Model furnishings() {
  Model model = box({2.9f, 1.1f, 0}, {9, 1.2f, 0.14f}, marble, 0.7f);
  model += box({2.9f, 0, 0}, {9, 0.22f, 0.12f}, marble, 0.7f);
  model += panel({2.9f, 0.22f, 0.05f}, {6.1f, 0, 0}, {0, 0.88f, 0}, {rgb(0xd8c4a8)}, 0.45f);
  for (int i = 0; i < 4; ++i)
    model += box({3.9f + 1.2f * i, 0.38f, 0}, {4.9f + 1.2f * i, 0.95f, 0.09f}, marble);
  model += column(6.4f, 0.3f, marble).moved({3.25f, 0, 0.35f});

  Model lamp = ball({0, -0.45f, -0.4f}, {0.12f, 0.24f, 0.06f}, brass, 8);
  for (const float x : {-0.24f, 0.24f}) {
    lamp += tube({{0, -0.45f, -0.4f, 0.025f},
                  {x * 0.7f, -0.56f, -0.15f, 0.025f},
                  {x, -0.4f, 0, 0.025f},
                  {x, -0.2f, 0, 0.04f}},
                 brass, 5, 2);
    lamp += ball({x, -0.06f, 0}, {0.12f, 0.14f, 0.12f}, shining(0xfff4d0), 10);
  }
  model += lamp.moved(sconce);

  Model urn = lathe({{0.26f, 0},
                     {0.24f, 0.08f},
                     {0.12f, 0.16f},
                     {0.3f, 0.34f},
                     {0.36f, 0.56f},
                     {0.32f, 0.68f},
                     {0.4f, 0.76f},
                     {0, 0.7f}},
                    {rgb(0x4888c0)}, 12);
  urn += tube({{0, 0.7f, 0, 0.04f}, {0, 1.4f, 0, 0.035f}}, {rgb(0x70503c)}, 5, 1);
  urn += bush({0, 1.6f, 0}, vec3(0.5f), 0x78b854, 44, 3);
  return model += urn.moved({4.35f, 0, 1.2f});
}

Model steps() {
  Model model = box({-2.75f, 0, 0}, {2.75f, 0.2f, 1.7f}, marble, 0.6f);
  model += box({-2.45f, 0.2f, 0}, {2.45f, 0.4f, 1.15f}, marble, 0.6f);
  const auto runner = [&](float half, float lift, const Paint& paint) {
    model += box({-half, 0.2f, 0}, {half, 0.4f + lift, 1.15f + lift}, paint, 0.8f);
    model += box({-half, 0, 1.15f}, {half, 0.2f + lift, 1.7f + lift}, paint, 0.8f);
    model += ground({-half, 1.7f}, {half, 6}, paint, 0.6f).moved({0, lift, 0});
  };
  runner(1.3f, 0.008f, carpet);
  runner(1.2f, 0.012f, brass);
  runner(1.12f, 0.016f, carpet);
  return model;
}

}  // namespace

Model hall() {
  Model model = panel({-9, 0, 0}, {18, 0, 0}, {0, 6.6f, 0}, {vec3(1), "wallpaper.jpg", 0.9f}, 0.3f)
                    .changed([](Vertex& v) { v.uv.y /= 1.5f; });
  model += ground({-9, 0}, {9, 6}, {rgb(0xe8d0c0), "planks.jpg", 2.6f}, 0.4f);
  model += furnishings().paired();
  model += steps();

  const vec3 candle(1.15f, 0.75f, 0.36f);
  const Lighting evening{.sky = {0.17f, 0.15f, 0.22f},
                         .ground = {0.16f, 0.1f, 0.09f},
                         .reach = 0.9f,
                         .lamps = {{{0, 5.6f, 3.2f}, {14, 11.5f, 8}, 0.5f},
                                   {{0, 2.6f, 3.4f}, {3.6f, 3.1f, 2.5f}, 0.5f},
                                   {sconce + vec3(0, 0.1f, 0.2f), candle},
                                   {sconce * vec3(-1, 1, 1) + vec3(0, 0.1f, 0.2f), candle}}};
  return Baker(box({-2.4f, 0.85f, 0}, {2.4f, 4.65f, 0.25f}, {}) += model, evening).shade(model);
}

}  // namespace kiln::art
