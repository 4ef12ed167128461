// Pixel-art villagers. Each is a doll of ellipsoids, drawn from eight sides in three tones with an outline.
#include <optional>

#include "tools/assets/pictures/pictures.hpp"

namespace kiln::art {
namespace {

// A doll is measured in pixels. It stands on the origin and faces +Z.
constexpr int cell_width = 40, cell_height = 56, frames = 4, views = 8;
constexpr float tilt = 14;  // The artist looks down by this angle.

struct Lump {
  vec3 center, radii;
  std::uint32_t color;
};
using Doll = std::vector<Lump>;

struct Costume {
  std::uint32_t skin, hair, shirt, legs;
  Doll extras;
};

// Fills the way from one lump to another with more.
void add_limb(Doll& doll, const Lump& from, vec3 center, vec3 radii) {
  for (int i = 0; i <= 12; ++i)
    doll.push_back({mix(from.center, center, i / 12.0f), mix(from.radii, radii, i / 12.0f), from.color});
}

Costume farmer() {
  return {0xffd0a4,
          0x8a4c28,
          0xf4ead4,
          0x3c6cc0,
          {{{0, 39, -1.5f}, {15, 1.6f, 12.5f}, 0xf4cc60},
           {{0, 41, -1}, {8.5f, 6.5f, 8}, 0xf4cc60},
           {{0, 40.5f, -1}, {9.3f, 2.6f, 8.8f}, 0xd84838},
           {{0, 13, 0.4f}, {7, 5.6f, 5.8f}, 0x3c6cc0},
           {{0, 17, 3}, {3.6f, 4, 2.6f}, 0x3c6cc0},
           {{0, 18, -7.5f}, {5.5f, 6, 3.8f}, 0xb07c44},
           {{-2, 24, -8}, vec3(2.4f), 0xe84030},
           {{2.4f, 24, -8}, vec3(2.4f), 0x88c040}}};
}

Costume baker() {
  Costume costume{0xc88c5c,
                  0x4a2838,
                  0xe85468,
                  0x6a3c48,
                  {{{0, 10.5f, 0}, {8.6f, 5.6f, 7.6f}, 0xe85468},
                   {{0, 12.5f, 3.6f}, {5.2f, 6.4f, 4.8f}, 0xfff6e8},
                   {{0, 15, -6}, {4, 1.8f, 2}, 0xfff6e8},
                   {{0, 41, -1}, {7.5f, 4, 7}, 0xfff6e8},
                   {{0, 46, -1}, {9.5f, 4, 8.5f}, 0xfff6e8}}};
  for (const float x : {-1.0f, 1.0f})
    add_limb(costume.extras, {{10 * x, 30, -3}, vec3(3.2f), 0x4a2838}, {12 * x, 22, -4}, vec3(2.2f));
  return costume;
}

Costume wizard() {
  Costume costume{0xffd8b8,
                  0xe8e8f4,
                  0x7454c8,
                  0x4c3890,
                  {{{0, 10, 0}, {8, 7, 7}, 0x7454c8},
                   {{0, 38.5f, -1.5f}, {13.5f, 1.5f, 12}, 0x7454c8},
                   {{0, 40, -1}, {8.8f, 2.4f, 8.6f}, 0xffd050},
                   {{-12.5f, 32, 5}, vec3(3), 0x60e8e8}}};
  add_limb(costume.extras, {{0, 41, -1}, {8, 3, 8}, 0x7454c8}, {0, 51, -5}, vec3(1.4f));
  add_limb(costume.extras, {{0, 23.5f, 6}, {5.6f, 3, 3.4f}, 0xe8e8f4}, {0, 15, 7}, vec3(1.4f));
  add_limb(costume.extras, {{-11.5f, 4, 4}, {1.1f, 3, 1.1f}, 0x9c6838}, {-12.5f, 28, 5}, {1.1f, 3, 1.1f});
  return costume;
}

Costume guard() {
  Costume costume{0xf4bc8c,
                  0xb8c8dc,
                  0x2c9c88,
                  0x58607c,
                  {{{0, 38, 0}, {11, 1.7f, 10.8f}, 0xf0c050},
                   {{0, 38.5f, -0.5f}, {9.6f, 6.5f, 9.4f}, 0xb8c8dc},
                   {{0, 12.5f, 0}, {7, 1.6f, 6}, 0x6c4430},
                   {{0, 17, -6.5f}, {6.8f, 7.4f, 1.8f}, 0xd04838},
                   {{0, 17, -8}, vec3(2), 0xf0c050},
                   {{-6.5f, 21, 0}, vec3(3.4f), 0xb8c8dc},
                   {{6.5f, 21, 0}, vec3(3.4f), 0xb8c8dc}}};
  add_limb(costume.extras, {{0, 47, 0}, {2, 3, 3.4f}, 0xe84438}, {0, 42, -11}, {1.6f, 3, 2});
  return costume;
}

// `stride` runs from -1 to 1 as the left leg swings forwards.
Doll posed(const Costume& costume, float stride) {
  Doll doll = costume.extras;
  doll.push_back({{0, 16, 0}, {6.4f, 7.5f, 5.2f}, costume.shirt});
  doll.push_back({{0, 31, 0.5f}, {9.6f, 8.6f, 8.8f}, costume.skin});
  doll.push_back({{0, 33, -2}, {10.4f, 9, 9}, costume.hair});
  doll.push_back({{0, 29, 9}, vec3(1.3f), costume.skin});
  for (const float x : {-1.0f, 1.0f}) {
    const float step = x * stride;
    const vec3 foot(3.2f * x, 2 + saturate(-step) * 2, 5.5f * step),
        hand(8.8f * x, 13.5f + std::abs(step), -5.5f * step);
    add_limb(doll, {{3 * x, 10, 0}, vec3(2.8f), costume.legs}, foot + vec3(0, 1.5f, 0), vec3(2.2f));
    doll.push_back({foot + vec3(0, 0, 1), {2.7f, 2.2f, 3.7f}, 0x6a4030});
    add_limb(doll, {{6 * x, 20, 0}, vec3(2.4f), costume.shirt}, hand + vec3(0, 2, 0), vec3(2.1f));
    doll.push_back({hand, vec3(2.2f), costume.skin});
  }
  return doll;
}

struct Hit {
  float depth;
  vec3 normal;
  std::uint32_t color;
};

std::optional<Hit> trace(const Doll& doll, vec3 from, vec3 direction) {
  std::optional<Hit> nearest;
  for (const Lump& lump : doll) {
    const vec3 o = (from - lump.center) / lump.radii, d = direction / lump.radii;
    const float discriminant = square(dot(o, d)) - dot(d, d) * (dot(o, o) - 1);
    if (discriminant < 0) continue;
    const float depth = (-dot(o, d) - std::sqrt(discriminant)) / dot(d, d);
    if (!nearest || depth < nearest->depth)
      nearest = Hit{depth, normalize((o + d * depth) / lump.radii), lump.color};
  }
  return nearest;
}

// At 90 degrees the doll faces the right of the picture.
Canvas drawn(const Costume& costume, float stride, float degrees) {
  const vec3 right(cosine(degrees), 0, sine(degrees)), level(-sine(degrees), 0, cosine(degrees));
  const vec3 back = level * cosine(tilt) + vec3(0, sine(tilt), 0), up = cross(back, right);
  const vec2 origin(cell_width / 2.0f, cell_height - 2.0f - (stride == 0 ? 1.0f : 0.0f));
  const Doll doll = posed(costume, stride);
  const auto hit_at = [&](int x, int y) {
    return trace(doll, right * (x + 0.5f - origin.x) + up * (origin.y - y - 0.5f), -back);
  };
  const vec3 ink = rgb(0x2a1c34), to_light = normalize(up * 0.8f - right * 0.45f + back * 0.6f);

  Canvas canvas(cell_width, cell_height);
  for (int y = 0; y < cell_height; ++y) {
    for (int x = 0; x < cell_width; ++x) {
      const std::optional<Hit> hit = hit_at(x, y);
      if (hit) {
        const float light = dot(hit->normal, to_light) + (hit->color == costume.skin ? 0.3f : 0);
        const vec3 color = rgb(hit->color);
        canvas.at(x, y) = {light < 0.25f   ? color * vec3(0.76f, 0.7f, 0.82f)
                           : light < 0.88f ? color
                                           : color * 1.04f + 0.06f,
                           1};
      }
      // A pixel next to something much nearer is that thing's outline.
      for (const auto& beside : {hit_at(x - 1, y), hit_at(x + 1, y), hit_at(x, y - 1), hit_at(x, y + 1)}) {
        if (!beside || (hit && (hit->depth < beside->depth + 3.5f || hit->color == beside->color))) continue;
        canvas.at(x, y) = {mix(ink, rgb(hit ? hit->color : beside->color), hit ? 0.5f : 0.15f), 1};
      }
    }
  }

  // The face is placed pixel by pixel, so that it is crisp from every side.
  const auto dab = [&](vec3 point, ivec2 offset, vec3 color) {
    const int x = int(origin.x + dot(point, right)) + offset.x, y = int(origin.y - dot(point, up)) + offset.y;
    const std::optional<Hit> hit = hit_at(x, y);
    if (dot(point, level) > 2.5f && hit && hit->color == costume.skin) canvas.at(x, y) = {color, 1};
  };
  for (const float x : {-1.0f, 1.0f}) {
    for (int i = 0; i < 6; ++i)
      dab({4.1f * x, 32.2f, 7}, {i % 2 - (x < 0 ? 0 : 1), i / 2}, i == (x < 0 ? 0 : 1) ? vec3(1) : ink);
    for (int i = 0; i < 2; ++i)
      dab({6.4f * x, 28.2f, 5}, {i - (x < 0 ? 0 : 1), 0}, rgb(costume.skin) * vec3(1, 0.7f, 0.75f));
    dab({0.5f * x, 27.4f, 8}, {0, 0}, rgb(0xa84840));
  }
  return canvas;
}

}  // namespace

Canvas villager(int which) {
  const Costume costume = std::vector{farmer(), baker(), wizard(), guard()}.at(which);
  Canvas sheet(cell_width * frames, cell_height * views);
  for (int view = 0; view < views; ++view) {
    for (int frame = 0; frame < frames; ++frame) {
      sheet.paste(drawn(costume, sine(360.0f * frame / frames), 360.0f * view / views), cell_width * frame,
                  cell_height * view);
    }
  }
  return sheet;
}

}  // namespace kiln::art
