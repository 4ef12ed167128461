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

// A hexagon of radius 1 with its top at a height of 0.
Model platform(const Paint& top) {
  Model model = disc(0, 0.86f, top, 1, 6);
  model += lathe({{0.9f, -0.2f}, {0.96f, -0.14f}, {0.96f, 0}, {0.96f, 0}, {0.86f, 0}}, trim, 6);
  return model += lathe({{0, -0.6f}, {0.65f, -0.45f}, {0.88f, -0.2f}}, floor_stone(0xd8c0e8), 6);
}

}  // namespace

// A honeycomb of platforms along X, unbroken at z = 0 and ragged at its edges.
Model sky_road() {
  Model model;
  for (int row = -3; row <= 2; ++row) {
    for (int place = -6; place <= 10; ++place) {
      const float chance = hash(place, row, 6);
      if (chance < 0.055f * square(float(row))) continue;
      const float kind = hash(place, row, 2);
      Model one = platform(kind < 0.3f ? inlay : kind < 0.55f ? turf() : floor_stone());
      if (row == -2 && place % 3 == 0) one += column(1.7f, 0.17f, trim);
      model += one.moved({1.732f * (float(place) + float(row & 1) / 2), 0, 1.5f * float(row)});
    }
  }
  return baked(model, starlight());
}

// Climbs from the origin towards -Z, by 0.3 for every 0.7.
Model stairway() {
  Model model;
  for (int i = 0; i < 12; ++i) {
    Model step = box({-1.5f, -0.3f, -0.36f}, {1.5f, -0.07f, 0.32f}, {vec3(1), "mosaic.jpg", 1.4f});
    step += box({-1.55f, -0.07f, -0.36f}, {1.55f, 0, 0.36f}, trim, 1.6f);
    model += step.moved({0, 0.3f * i, -0.7f * i});
  }
  return baked(model, starlight());
}

}  // namespace kiln::art
