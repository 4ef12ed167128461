// A plump dragon in a celadon glaze, about 2 tall.
// It is all curves, so that every band of a shading ramp shows.
#include "tools/assets/models/models.hpp"

namespace kiln::art {
namespace {

const Paint hide{rgb(0xb4ecdc)}, belly{rgb(0xfffaec)}, horn{rgb(0xffd068)}, fin{rgb(0xff7c78)};
const Paint white{rgb(0xffffff)}, dark{rgb(0x2c1830)};

Model head() {
  Model half =
      tube({{0.2f, 0.28f, -0.06f, 0.095f}, {0.3f, 0.48f, -0.12f, 0.07f}, {0.28f, 0.66f, -0.26f, 0.015f}},
           horn, 10, 3);
  half += tube({{0, 0, 0, 0.06f}, {0.14f, 0.05f, 0, 0.11f}, {0.34f, 0.17f, 0, 0.015f}}, fin, 8, 3)
              .scaled({1, 1, 0.45f})
              .turned({0, 25, 0})
              .moved({0.42f, 0.04f, -0.08f});
  Model eye = ball({}, {0.135f, 0.16f, 0.07f}, white);
  eye += ball({-0.015f, -0.005f, 0.035f}, {0.092f, 0.118f, 0.048f}, dark);
  eye += ball({0.012f, 0.05f, 0.072f}, {0.032f, 0.038f, 0.016f}, white, 8);
  half += eye.turned({-10, 30, 0}).moved({0.225f, 0.1f, 0.325f});
  half += ball({0.095f, -0.035f, 0.575f}, {0.026f, 0.02f, 0.02f}, dark, 8);
  half += tube({{0, -0.215f, 0.592f, 0.011f},
                {0.15f, -0.205f, 0.555f, 0.012f},
                {0.265f, -0.17f, 0.46f, 0.012f},
                {0.315f, -0.115f, 0.35f, 0.01f}},
               dark, 4, 3);
  half += tube({{0.15f, -0.215f, 0.548f, 0.026f}, {0.15f, -0.275f, 0.535f, 0.006f}}, white, 6, 1);
  Model model = half.paired();
  model += ball({}, {0.48f, 0.42f, 0.43f}, hide, 28);
  return model += ball({0, -0.14f, 0.3f}, {0.32f, 0.215f, 0.31f}, hide, 24);
}

// Skin hangs in scallops between three fingers.
Model wing() {
  const vec3 wrist(0.36f, 0.46f, 0);
  const std::vector<vec3> tips{{0.9f, 0.44f, 0}, {0.74f, 0.04f, 0}, {0.42f, -0.14f, 0}, {0, -0.1f, 0}};
  const auto web = [&](float side) {
    return surface(12, 3, fin, [&](float u, float v) {
      const float finger = (side > 0 ? u : 1 - u) * 3;
      const int before = std::min(int(finger), 2);
      const float sag = sine(180 * (finger - float(before)));
      const vec3 edge = mix(mix(tips[before], tips[before + 1], finger - float(before)), wrist, 0.2f * sag);
      return mix(wrist, edge, v) + vec3(0, 0, side * 0.008f - 0.05f * sag * v);
    });
  };
  Model model = web(1) += web(-1);
  model += tube({{0, 0, 0, 0.06f},
                 {0.16f, 0.28f, 0, 0.045f},
                 {wrist, 0.05f},
                 {0.64f, 0.51f, 0, 0.033f},
                 {tips[0], 0.015f}},
                hide, 8, 2);
  for (const vec3 tip : {tips[1], tips[2]}) model += tube({{wrist, 0.026f}, {tip, 0.014f}}, hide, 6, 1);
  return model;
}

Model limbs() {
  Model half = ball({0.36f, 0.3f, 0.04f}, {0.23f, 0.27f, 0.29f}, hide);
  half += ball({0.38f, 0.085f, 0.25f}, {0.17f, 0.1f, 0.25f}, hide, 14);
  for (const float toe : {-1.0f, 0.0f, 1.0f}) {
    half +=
        ball({0.38f + 0.085f * toe, 0.065f, 0.48f - 0.035f * std::abs(toe)}, {0.04f, 0.04f, 0.06f}, horn, 6);
  }
  half += tube({{0.3f, 0.92f, 0.08f, 0.11f}, {0.46f, 0.76f, 0.22f, 0.095f}, {0.38f, 0.72f, 0.42f, 0.09f}},
               hide, 12, 3);
  half += wing().turned({0, 24, 8}).moved({0.2f, 0.88f, -0.24f});
  return half.paired();
}

}  // namespace

Model dragon() {
  Model model = lathe(
      spline<vec2>({{0, 0.08f}, {0.34f, 0.15f}, {0.51f, 0.45f}, {0.43f, 0.82f}, {0.27f, 1.14f}, {0.2f, 1.3f}},
                   3),
      hide, 28);
  for (int plate = 0; plate < 4; ++plate) {
    const float narrowing = square(float(plate) - 0.7f);
    model += ball({0, 0.36f + 0.17f * plate, 0.27f - 0.017f * narrowing},
                  {0.33f - 0.014f * narrowing, 0.2f, 0.27f - 0.004f * narrowing}, belly);
  }
  model += limbs();
  model += head().turned({-3, 0, -5}).moved({0, 1.46f, 0.06f});

  const std::vector<vec4> tail{{0, 0.36f, -0.2f, 0.28f},
                               {-0.2f, 0.2f, -0.62f, 0.19f},
                               {-0.68f, 0.18f, -0.66f, 0.13f},
                               {-0.98f, 0.36f, -0.4f, 0.085f},
                               {-1.0f, 0.62f, -0.26f, 0.05f}};
  model += tube(tail, hide, 14);
  model += tube({{-1.0f, 0.68f, -0.24f, 0.11f}, {-0.99f, 0.8f, -0.22f, 0.07f}, {-0.94f, 0.95f, -0.2f, 0.01f}},
                fin, 12, 2);
  for (const float degrees : {70.0f, 100.0f, 130.0f, 160.0f}) {
    const vec3 out(0, sine(degrees), cosine(degrees)), center(0, 1.46f, 0.06f);
    model +=
        tube({{center + out * 0.38f, 0.085f}, {center + out * 0.55f - vec3(0, 0, 0.04f), 0.02f}}, fin, 8, 1);
  }
  return model;
}

Model berry() {
  Model model;
  for (int i = 0; i < 18; ++i) {
    const float y = 0.8f - 1.75f * float(i) / 17;
    const vec2 around = heading(137.5f * i) * std::sqrt(1 - y * y) * (0.28f + 0.05f * y);
    model +=
        ball({around.x, y * 0.34f, around.y}, vec3(0.18f), {gradient({0xff2c64, 0xff5c8c}, hash(i))}, 10);
  }
  const Paint green{rgb(0x5cd05c)};
  const Model leaf = tube({{0, 0, 0, 0.04f}, {0.2f, 0.2f, 0, 0.12f}, {0.46f, 0.1f, 0, 0.01f}}, green, 6, 2)
                         .scaled({1, 0.4f, 1});
  for (int i = 0; i < 5; ++i) model += leaf.turned({0, 72.0f * i, 0}).moved({0, 0.42f, 0});
  return model +=
         tube({{0, 0.35f, 0, 0.04f}, {0.02f, 0.58f, 0, 0.03f}, {0.1f, 0.7f, 0, 0.035f}}, green, 6, 2);
}

}  // namespace kiln::art
