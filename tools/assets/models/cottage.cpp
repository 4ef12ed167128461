// A timber-framed cottage with its gable to the front.
#include "tools/assets/models/props.hpp"

namespace kiln::art {
namespace {

constexpr float eaves = 2.3f, half_depth = 1.6f;
const Paint plaster{rgb(0xfff0d4)}, timber{rgb(0x7a4e34)};

Model beam(vec2 from, vec2 to, float width = 0.14f, float out = 0.02f, const Paint& paint = timber) {
  const vec2 side = turn(normalize(to - from), 90) * width;
  return panel({from - side / 2, out}, {to - from, 0}, {side, 0}, paint);
}

Model window(vec2 center) {
  Model model = beam({-0.36f, 0}, {0.36f, 0}, 0.72f);
  model += beam({-0.28f, 0}, {0.28f, 0}, 0.56f, 0.03f, shining(0xffdc88));
  model += beam({-0.3f, 0}, {0.3f, 0}, 0.05f, 0.04f);
  model += beam({0, -0.3f}, {0, 0.3f}, 0.05f, 0.04f);
  model += beam({0.37f, 0}, {0.58f, 0}, 0.68f, 0.05f, {rgb(0x3f8c84)}).paired();
  return model.moved({center, 0});
}

Model wall(float half_width) {
  Model model = panel({-half_width, 0.6f, 0}, {2 * half_width, 0, 0}, {0, eaves - 0.6f, 0}, plaster, 0.9f);
  model += panel({-half_width, 0, 0}, {2 * half_width, 0, 0}, {0, 0.6f, 0}, wall_stone(), 1.2f);
  model += beam({half_width - 0.06f, 0.6f}, {half_width - 0.06f, eaves}, 0.17f).paired();
  for (const float y : {0.65f, eaves - 0.05f})
    model += beam({-half_width, y}, {half_width, y}, 0.16f, 0.025f);
  return model;
}

}  // namespace

Model cottage(float width, std::uint32_t roof_color) {
  const float half = width / 2, ridge = eaves + half * 0.95f;
  Model gable = wall(half);
  gable += surface(2, 1, plaster, [&](float u, float v) {
    return vec3((2 * u - 1) * half * (1 - 0.99f * v), mix(eaves, ridge, v), 0);
  });
  gable += beam({half * 0.3f, eaves}, {half * 0.55f, mix(ridge, eaves, 0.55f)}, 0.11f).paired();
  gable += beam({0, ridge + 0.06f}, {half + 0.4f, eaves - 0.32f}, 0.2f, 0.36f).paired();
  gable += window({0, eaves + 0.72f}).changed([](Vertex& v) { v.position.x *= 0.75f; });
  gable += window({half * 0.42f, 1.45f});
  Model model = gable.moved({0, 0, half_depth});
  model += model.scaled({1, 1, -1});

  Model door = doorway(0.52f, 1.3f, timber) += doorway(0.42f, 1.3f, wood()).moved({0, 0, 0.01f});
  door += box({-0.6f, 0, 0}, {0.6f, 0.1f, 0.4f}, {rgb(0xd0c8bc)});
  model += door.moved({-half * 0.42f, 0, half_depth + 0.04f});

  Model side = (wall(half_depth) += window({0, 1.4f})).turned({0, 90, 0}).moved({half, 0, 0});
  side += surface(3, 3, {rgb(roof_color), "shingles.jpg", 2.4f}, [&](float u, float v) {
    return vec3((half + 0.42f) * (1 - v), mix(eaves - 0.24f, ridge + 0.16f, v),
                (half_depth + 0.38f) * (1 - 2 * u));
  });
  model += side.paired();
  model += box({half * 0.35f, eaves, -0.7f}, {half * 0.35f + 0.5f, ridge + 0.35f, -0.2f}, wall_stone());
  return model += bush({half * 0.45f, 0.35f, half_depth + 0.3f}, {0.7f, 0.36f, 0.3f}, 0x7cc050, 10,
                       int(roof_color % 100));
}

}  // namespace kiln::art
