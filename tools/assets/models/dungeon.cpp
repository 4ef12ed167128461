// A corridor along X, open towards +Z like a stage, and the garden beyond its gate at x = 7.
#include "tools/assets/models/models.hpp"
#include "tools/assets/models/props.hpp"

namespace kiln::art {
namespace {

constexpr float back = -2.4f, gate = 7, ceiling = 6;

Model cell_door() {
  Model model = arch(0.85f, 1.6f, 0.25f, 0xa09ca8).moved({0, 0, 0.25f});
  model += doorway(0.87f, 1.6f, {rgb(0x14121e)}).moved({0, 0, 0.02f});
  const Paint iron{rgb(0x5c5c6c)};
  for (int i = -2; i <= 2; ++i)
    model += lathe({{0.028f, 0}, {0.028f, 2.45f}}, iron, 5).moved({0.29f * i, 0, 0.12f});
  for (const float y : {0.5f, 1.6f}) model += box({-0.86f, y, 0.1f}, {0.86f, y + 0.07f, 0.16f}, iron);
  return model;
}

Model crate(float size) {
  Model face = box({0.42f, 0, 0.42f}, {0.53f, 1.01f, 0.53f}, wood(0xb09888)).paired();
  for (const float y : {0.0f, 0.88f})
    face += box({-0.42f, y, 0.45f}, {0.42f, y + 0.13f, 0.53f}, wood(0xb09888));
  return (face += box({-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}, wood())).scaled(size);
}

}  // namespace

Model dungeon() {
  Model model = panel({-11, 0, back}, {gate + 11, 0, 0}, {0, ceiling, 0}, wall_stone(0xa8a8c0), 0.75f);
  model += ground({-11, back}, {gate + 0.7f, 5}, floor_stone(0xe0dce0), 0.6f);
  for (int bay = 0; bay < 4; ++bay) {
    const float x = 4.0f * bay - 7;
    model += box({x - 2.35f, 0, back}, {x - 1.65f, ceiling, back + 0.4f}, wall_stone(0xd0ccd8), 1.5f);
    model += box({x - 2.45f, 0, back}, {x - 1.55f, 0.4f, back + 0.5f}, {rgb(0x98949c)});
    model += bay % 2 ? cell_door().moved({x, 0, back}) : banner(1.1f, 2.1f, 0xc03040).moved({x, 3.3f, back});
  }
  for (const vec2 at : {vec2(-7.6f, -1.8f), {-6.8f, -1.9f}, {2.1f, -1.7f}})
    model += barrel().moved({at.x, 0, at.y});
  model += crate(0.85f).turned({0, 12, 0}).moved({0.1f, 0, -1.75f});
  model += crate(0.55f).turned({0, -20, 0}).moved({1.0f, 0, -1.6f});

  model += box({gate, 0, back}, {gate + 0.7f, ceiling, -1.2f}, wall_stone(), 1.5f);
  model += box({gate - 0.08f, 0, 1.3f}, {gate + 0.78f, ceiling, 1.7f}, wall_stone(), 1.5f);
  model += box({gate, 2.6f, -1.2f}, {gate + 0.7f, ceiling, 1.5f}, wall_stone(), 1.5f);
  model += arch(1.15f, 1.5f, 0.8f, 0xd8d0c8).turned({0, -90, 0}).moved({gate - 0.05f, 0, 0});
  return occluded(model, 0.9f);
}

Model garden() {
  Model model = ground({gate + 0.7f, -8}, {19, 5}, turf(), 0.5f);
  model += ground({gate + 0.7f, -0.8f}, {19, 0.9f}, floor_stone(0xfff0d8), 0.5f).moved({0, 0.01f, 0});
  model += ground({2, -8}, {gate + 0.7f, back - 0.05f}, turf(), 3);
  model += tree(5.2f, 0x98d050, 1, 90).moved({13.6f, 0, -3.6f});
  model += tree(4, 0xffb8cc, 5, 70).moved({9.6f, 0, -5.5f});
  for (int i = 0; i < 9; ++i)
    model += bush({4.5f + 1.9f * i, 0.3f, -7.5f}, {1.2f, 0.6f + 0.4f * hash(i), 0.7f}, 0x70b858, 14, i);
  for (int i = 0; i < 18; ++i)
    model += box({8.2f + 0.5f * i, 0, -2.05f}, {8.36f + 0.5f * i, 0.85f, -2}, {rgb(0xfff8ec)});
  for (const float y : {0.25f, 0.6f})
    model += box({7.7f, y, -2.1f}, {17, y + 0.09f, -2.05f}, {rgb(0xfff8ec)}, 2);
  model += flower_bed({12, -1.5f}, {4, 0.4f}, 20, 1);
  model += flower_bed({12, 2}, {4, 0.8f}, 14, 2);
  Lighting morning = afternoon();
  morning.to_sun.x = 0.5f;
  return baked(model, morning);
}

}  // namespace kiln::art
