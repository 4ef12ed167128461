// Floating walkways for the reveal effect, which draws them as they are.
#include "tools/assets/models/models.hpp"
#include "tools/assets/models/props.hpp"

namespace kiln::art {
namespace {

const Paint trim{rgb(0xfff0d8)}, inlay{vec3(1), "mosaic.jpg", 2};

Lighting starlight() {
  return {.sky = {0.5f, 0.5f, 0.72f},
          .ground = {0.16f, 0.1f, 0.36f},
          .reach = 0.7f,
          .to_sun = {-0.5f, 0.8f, 0.4f},
          .sun = {0.62f, 0.52f, 0.3f}};
}

Model round_platform(float radius) {
  Model model = disc(0, radius - 0.3f, floor_stone(), 0.7f, 28);
  model += lathe({{radius, -0.25f}, {radius, 0.03f}, {radius, 0.03f}, {radius - 0.32f, 0.03f}}, trim, 28);
  return model += crag(0.9f, {rgb(0xb8a0d0), "flagstones.jpg", 1}, 28, int(radius * 10))
                      .scaled(radius)
                      .moved({0, -0.25f, 0});
}

// Its top is at a height of 0.
Model slab(vec2 half) {
  Model model = box({-half.x, -0.16f, -half.y}, {half.x, 0, half.y}, trim);
  model += ground(0.14f - half, half - 0.14f, inlay, 1).moved({0, 0.005f, 0});
  return model += box({0.08f - half.x, -0.6f, 0.08f - half.y}, {half.x - 0.08f, -0.16f, half.y - 0.08f},
                      wall_stone(0xe8d8f0));
}

}  // namespace

// Along X: round platforms at -6, 3 and 12, with slabs between them and to either side.
Model sky_road() {
  Model model;
  for (const float x : {-6.0f, 3.0f, 12.0f}) {
    Model stop = round_platform(2.3f);
    stop += column(1.9f, 0.17f, trim).moved({1.1f, 0, -1.45f}).paired();
    stop += bush({0, 0.25f, -1.65f}, {0.6f, 0.36f, 0.35f}, 0x70c878, 14, int(x));
    model += stop.moved({x, 0, 0});
  }
  for (const float x : {-1.5f, 7.5f}) {
    for (const float z : {-4.6f, -2.3f, 0.0f, 2.3f}) {
      model += slab({1, 1}).moved({1.08f, 0, 0}).paired().moved({x, z < 0 ? -0.12f * z : -0.1f * z, z});
    }
  }
  return baked(model, starlight());
}

// Climbs from the origin towards -Z, by 0.3 for every 0.7.
Model stairway() {
  Model model;
  for (int i = 0; i < 12; ++i) {
    Model step = box({-1.5f, -0.3f, -0.36f}, {1.5f, -0.07f, 0.32f}, {vec3(1), "mosaic.jpg", 1.4f});
    step += box({-1.55f, -0.07f, -0.36f}, {1.55f, 0, 0.36f}, floor_stone(), 1.6f);
    model += step.moved({0, 0.3f * i, -0.7f * i});
  }
  return baked(model, starlight());
}

}  // namespace kiln::art
