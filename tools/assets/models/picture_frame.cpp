// A carved frame. It is white, and a scene's ramp gilds it.
#include "tools/assets/kit/bake.hpp"
#include "tools/assets/models/models.hpp"

namespace kiln::art {
namespace {

// The top side, mitred at both ends, of a frame whose opening reaches `half` from its centre.
Model side(vec2 half) {
  const std::vector<vec2> moulding{{-0.03f, 0},    {-0.02f, 0.05f}, {0.03f, 0.06f}, {0.05f, 0.04f},
                                   {0.12f, 0.04f}, {0.17f, 0.06f},  {0.22f, 0.12f}, {0.25f, 0.18f},
                                   {0.3f, 0.2f},   {0.34f, 0.17f},  {0.36f, 0.1f},  {0.4f, 0.09f},
                                   {0.42f, 0.04f}, {0.42f, -0.1f}};
  const int last = int(moulding.size()) - 1, beads = int(half.x * 12);
  Model model = surface(2, last, {}, [&](float u, float v) {
    const vec2 p = moulding[int(v * float(last) + 0.5f)];
    return vec3((2 * u - 1) * (half.x + p.x), half.y + p.x, p.y);
  });
  return model += surface(beads * 3, 3, {}, [&](float u, float v) {
           const vec2 around =
               heading(180 - 180 * v) * (0.02f + 0.045f * std::abs(sine(180 * u * float(beads))));
           return vec3((2 * u - 1) * (half.x + 0.09f), half.y + 0.095f + around.x, 0.04f + around.y);
         });
}

// A fan of leaves between two scrolls, pointing up.
Model shell(int leaves) {
  Model model = ball({0, 0, 0.05f}, vec3(0.09f), {}, 8);
  const Model leaf = tube({{0, 0.05f, 0, 0.025f}, {0, 0.26f, 0.02f, 0.055f}}, {}, 6, 1);
  for (int i = 0; i < leaves; ++i) model += leaf.turned({0, 0, 27 * (float(i) - float(leaves - 1) / 2)});
  return model;
}

Model scroll() {
  return tube({{0, 0, 0, 0.03f},
               {0.25f, 0.07f, 0, 0.06f},
               {0.5f, -0.02f, 0, 0.045f},
               {0.66f, 0.03f, 0, 0.035f},
               {0.6f, 0.12f, 0, 0.045f}},
              {}, 6, 2);
}

}  // namespace

Model picture_frame() {
  Model half = side({2, 1.5f});
  half += side({1.5f, 2}).turned({0, 0, 90});
  half += shell(5).turned({0, 0, -45}).moved({2.22f, 1.72f, 0.2f}).paired();
  Model model = half.turned({0, 0, 180}) += half;
  model += (shell(7) += scroll().moved({0.15f, 0, 0}).paired()).scaled(1.25f).moved({0, 1.82f, 0.2f});
  return occluded(model, 0.12f);
}

}  // namespace kiln::art
