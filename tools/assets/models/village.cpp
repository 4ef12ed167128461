// Cottages in a ring round a paved square with a well.
#include "tools/assets/models/models.hpp"
#include "tools/assets/models/props.hpp"

namespace kiln::art {
namespace {

Model well() {
  Model model = lathe({{0.8f, 0}, {0.8f, 0.6f}}, wall_stone(), 14);
  model += lathe({{0.87f, 0.58f}, {0.87f, 0.7f}, {0.87f, 0.7f}, {0.62f, 0.7f}, {0.62f, 0.7f}, {0.62f, 0.4f}},
                 {rgb(0xe4dcd0)}, 14);
  model += disc(0, 0.63f, {vec3(1), "water.jpg", 2}, 1, 14).moved({0, 0.5f, 0});
  model += box({0.68f, 0.7f, -0.06f}, {0.8f, 1.75f, 0.06f}, wood(0xc0a890)).paired();
  model += tube({{-0.8f, 1.3f, 0, 0.05f}, {0.8f, 1.301f, 0, 0.05f}}, {rgb(0x8a6248)}, 6, 1);
  model += barrel().scaled(0.3f).moved({0, 0.9f, 0});
  const Model slope =
      panel({-1, 1.6f, 0.62f}, {2, 0, 0}, {0, 0.5f, -0.62f}, {rgb(0xe8684c), "shingles.jpg", 1.7f})
          .two_sided();
  return (model += slope) += slope.scaled({1, 1, -1});
}

}  // namespace

Model village() {
  constexpr float square_radius = 4.3f;
  const std::vector<std::uint32_t> roofs{0xe8684c, 0x5c90c8, 0xf0a850, 0xd85858,
                                         0x58a898, 0xe88048, 0x9078c0};
  const Paint paving{rgb(0xfff0dc), "flagstones.jpg", 2.4f};
  Model model = disc(0, square_radius, paving, 0.4f, 40);
  model += disc(square_radius, square_radius + 0.2f, {rgb(0xc8bcac)}, 1, 40).moved({0, 0.015f, 0});
  model += disc(square_radius, 12, turf(), 0.55f, 90);
  model += disc(12, 16, turf(), 4, 90);
  model += well();

  for (int i = 0; i < int(roofs.size()); ++i) {
    Model plot = cottage(3.2f + 0.3f * float(i % 3), roofs[i]).moved({0, 0, -9.4f});
    plot += ground({-1.2f, -7.8f}, {-0.25f, -4.1f}, paving, 0.5f).moved({0, 0.008f, 0});
    plot += flower_bed({1.7f, -5.9f}, {1.3f, 0.9f}, 9, i);
    plot += i % 2 ? barrel().moved({-2.1f, 0, -7.5f}) : lantern(1.9f).moved({-2.0f, 0, -7.2f});
    plot += tree(4.4f + hash(i), i % 3 == 1 ? 0xffb8cc : 0x90cc50, i, 45).moved({4.6f, 0, -9.6f});
    for (const float x : {-4.4f, 0.0f, 4.4f})
      plot += bush({x, 1.0f, -14.5f + std::abs(x) / 5}, {2.9f, 1.9f, 1.5f}, 0x68b060, 20, i + int(x));
    model += plot.turned({0, 360.0f * i / float(roofs.size()), 0});
  }
  return baked(model, afternoon());
}

}  // namespace kiln::art
