// An oil painting: a castle on a mountain lake in the evening sun.
#include <array>

#include "tools/assets/kit/noise.hpp"
#include "tools/assets/pictures/pictures.hpp"
#include "tools/assets/pictures/scenery.hpp"

namespace kiln::art {
namespace {

constexpr int width = 1120, height = 840;
constexpr float horizon = 520, focal_length = 1000, eye_height = 0.12f;

float terrain_height(vec2 p) {
  struct Peak {
    vec2 at;
    float height, radius;
  };
  static constexpr Peak peaks[] = {{{-0.7f, 10.5f}, 4.5f, 4.3f}, {{1.7f, 12}, 3.3f, 3.6f},
                                   {{-3.9f, 10}, 3.1f, 3.6f},    {{6.5f, 17}, 3.1f, 5},
                                   {{11, 20}, 3.0f, 5},          {{-3.1f, 5.6f}, 1.05f, 2.9f},
                                   {{4.3f, 7}, 0.85f, 2.8f}};
  const vec2 bent = p + wobble(p / 64, 30) * 0.3f;
  float bulk = -0.1f;
  for (const Peak& peak : peaks) {
    const float rise = saturate(1 - length(bent - peak.at) / peak.radius);
    bulk = std::max(bulk, peak.height * rise * (0.55f + 0.45f * rise) - 0.1f);
  }
  if (bulk <= -0.1f) return bulk;
  float ridges = 0;
  for (int i = 0; i < 5; ++i)
    ridges += (0.3f - std::abs(noise(bent / 64, ivec2(52 << i), i))) / float(1 << i);
  return bulk + ridges * std::min(bulk + 0.1f, 1.6f) * 0.33f;
}

vec3 terrain_color(vec2 p, float altitude) {
  const vec3 normal = normalize(vec3(altitude - terrain_height(p + vec2(0.03f, 0)), 0.03f,
                                     altitude - terrain_height(p + vec2(0, 0.03f))));
  const float sun = fade(0.05f, 0.6f, dot(normal, vec3(0.88f, 0.36f, -0.2f)));
  const float patchy = clouds(p / 64, {300, 300}, 2);
  vec3 color = mix(rgb(0x3b4479), rgb(0xdb9070), sun);
  color = mix(color, mix(rgb(0x8798dc), rgb(0xfff0d6), sun),
              fade(2.75f, 2.95f, altitude + normal.y * 1.7f + patchy * 0.3f));
  color = mix(color, mix(rgb(0x174552), rgb(0x86a043), sun * (0.7f + patchy * 0.6f)),
              fade(1.05f, 0.8f, altitude + patchy * 0.3f));
  const float haze = fade(3, 21, p.y) * (0.7f + 0.6f * fade(1.6f, 0, altitude));
  return mix(color, mix(rgb(0x9fa6dc), rgb(0xf6c8b4), fade(-2, 7, p.x)), saturate(haze));
}

// Each column of pixels walks away from the eye, and paints whatever rises above what it has seen.
void paint_mountains(Canvas& canvas) {
  for (int x = 0; x < width; ++x) {
    int top = int(horizon) + 30;
    for (float z = 3; z < 22; z *= 1.002f) {
      const vec2 p((float(x) - width / 2.0f) / focal_length * z, z);
      const float altitude = terrain_height(p);
      const int y = std::max(0, int(horizon - (altitude - eye_height) / z * focal_length));
      if (altitude < 0) top = std::min(top, int(horizon + eye_height / z * focal_length));
      if (altitude < 0 || y >= top) continue;
      for (const vec3 color = terrain_color(p, altitude); top > y;) canvas.at(x, --top) = {color, 1};
    }
  }
}

// Below `shore`, lays the mirror image of `layer`, broken up by waves.
void reflect(Canvas& canvas, const Canvas& layer, float shore) {
  canvas.fill(rectangle({-2, shore}, {width + 2, height + 2}), [&](vec2 p) {
    const float near = (p.y - horizon) / (height - horizon);
    const float wave = clouds({p.x / 1500 / (0.4f + near), std::sqrt(near)}, {14, 70}, 2);
    const vec4 mirrored =
        layer.pick({p.x + wave * (3 + 20 * near), shore - (p.y - shore) * 1.45f - 2 + wave * 5});
    const vec3 color = mix(mirrored.xyz(), rgb(0x13708f), 0.22f + 0.4f * near);
    return vec4(mix(color, rgb(0xffe9c8), fade(0.45f, 0.8f, wave) * 0.5f * fade(100, 900, p.x)), mirrored.w);
  });
}

void paint_tower(Canvas& canvas, vec2 foot, float radius, float tall, float roof) {
  const auto rounded = [&](std::uint32_t shade, std::uint32_t light) {
    return [=](vec2 p) {
      return vec4(mix(rgb(shade), rgb(light), fade(-0.6f, 0.3f, (p.x - foot.x) / radius)), 1);
    };
  };
  const vec2 top = foot - vec2(0, tall);
  canvas.fill(rectangle(top - vec2(radius, 0), foot + vec2(radius, 0)), rounded(0x7f7cae, 0xfff0cf));
  canvas.fill(rectangle(top - vec2(radius, 0), top + vec2(radius, 5)), rgb(0x4a3c66), 0.5f);
  canvas.fill(polygon({top - vec2(radius + 5, 0), top - vec2(0, roof), top + vec2(radius + 5, 0)}),
              rounded(0x7c2a44, 0xf2653a));
  for (float y = top.y + 16; y < foot.y - 14; y += 27) {
    for (float x = foot.x - radius + 11; x < foot.x + radius - 5; x += 15)
      canvas.fill(stroke({{x, y, 2.2f}, {x, y + 7, 2.4f}}), rgb(0x3a2f52));
  }
}

Canvas castle_island() {
  Canvas layer(width, height);
  Random random(3);
  for (int i = 0; i < 9; ++i)
    paint_pine(layer, {760 + 29.0f * i, 590}, random(70, 115), rgb(0x143c48), rgb(0x6f9440), i);
  paint_tower(layer, {868, 570}, 19, 165, 66);
  paint_tower(layer, {846, 575}, 46, 72, 40);
  paint_tower(layer, {798, 580}, 14, 108, 48);
  paint_tower(layer, {912, 580}, 15, 92, 46);
  layer.fill(
      stroke({{868, 342, 1}, {868, 316, 1}}) | stroke({{870, 320, 4}, {882, 323, 3}, {898, 319, 0.5f}}),
      rgb(0xd8352c));
  for (int i = 0; i < 150; ++i) {
    const float level = float(i) / 150;
    const vec2 p(860 + random(-1, 1) * (80 + 80 * level), 568 + 34 * level);
    const bool bush = random() > level + 0.15f;
    const Shape lump = ellipse(p, random.within({8, 6}, {17, 10}), 20) & rectangle({0, 0}, {width, 606});
    layer.fill(lump, rgb(bush ? 0x1f5048 : 0x45436b));
    layer.fill(lump & lump.moved({6, -5}),
               gradient({bush ? 0x4f8040u : 0x8a6f7eu, bush ? 0xc2b845u : 0xf0b488u}, random()));
  }
  return layer;
}

Canvas sailing_boat() {
  Canvas layer(width, height);
  layer.fill(blob({{560, 566}, {560, 566}, {541, 612}, {516, 648}, {516, 648}, {560, 650}, {560, 650}}),
             rgb(0xfff3dc));
  layer.fill(blob({{564, 580}, {564, 580}, {586, 616}, {594, 649}, {594, 649}, {565, 646}, {565, 646}}),
             rgb(0xf08a3c));
  layer.fill(
      stroke({{562, 560, 1}, {562, 656, 1.5f}}) | polygon({{514, 654}, {604, 652}, {590, 667}, {524, 667}}),
      rgb(0x57262b));
  return layer;
}

void paint_meadow(Canvas& canvas) {
  const auto bank = [](float x) { return 668 + 175 * fade(-60, 760, x) - 95 * fade(760, 1200, x); };
  Random random(8);
  canvas.fill({[&](vec2 p) { return bank(p.x) - p.y; }, {0, 600}, canvas.size()}, rgb(0x1f4a35));
  paint_pine(canvas, {205, 730}, 330, rgb(0x10343f), rgb(0x6d9440), 21);
  paint_pine(canvas, {78, 735}, 570, rgb(0x0b2833), rgb(0x5c8a3c), 22);
  for (float depth = 0; depth < 190; depth += 0.03f) {
    const float x = random(0, width), size = 1 + depth / 90;
    const vec2 root(x, bank(x) + depth + 6), tip = root + random.within({-5, -20}, {9, -8}) * size;
    const float sun = 0.62f + clouds(root / 1000, {5, 18}, 2) * 0.6f - depth / 420 + random(-0.15f, 0.15f);
    canvas.fill(stroke({{root, 1.7f * size}, {tip, 0.5f}}),
                gradient({0x123a38, 0x2f6b3a, 0x7fa53c, 0xe3cf5c}, sun));
    if (random() > 0.07f + noise(root / 1000, {9, 14}, 4) * 0.12f) continue;
    const vec3 petals = rgb(std::array{0xe8402cu, 0xf2603au, 0xfff4e0u, 0xffcf48u}[int(random(0, 4))]);
    canvas.fill(ellipse(tip, vec2(3.6f, 2.6f) * size, random(-30, 30)), petals);
  }
}

}  // namespace

Canvas painting() {
  Canvas canvas = Canvas::shaded(width, height, [](vec2 uv) {
    return vec4(
        gradient({0x1f56a8, 0x3f8ccc, 0x9cc8dc, 0xffdfa8, 0xffb878}, uv.y * 1.45f + uv.x * 0.3f - 0.1f), 1);
  });
  const CloudColors evening{rgb(0xa99ccb), rgb(0xfff2d8)};
  paint_cumulus(canvas, {880, 265}, {290, 215}, evening, 1);
  paint_cumulus(canvas, {220, 200}, {250, 135}, evening, 2);
  paint_cumulus(canvas, {1060, 385}, {190, 70}, {rgb(0xe5aeb0), rgb(0xfff0c8)}, 3);
  paint_cumulus(canvas, {610, 70}, {130, 40}, evening, 4);
  paint_mountains(canvas);
  Random random(2);
  for (int i = 0; i < 170; ++i) {
    const float x = square(random()) * 470;
    paint_pine(canvas, {x, 541}, random(14, 30) * (1.9f - x / 400), rgb(0x1c4658), rgb(0x5f8c50), i);
  }
  reflect(canvas, Canvas(canvas), 538);
  canvas.fill(stroke({{120, 541, 0.5f}, {620, 539, 1.6f}, {1120, 540, 1}}), rgb(0xffe6c8), 0.8f);
  for (const auto& [layer, shore] : {std::pair(castle_island(), 605.0f), {sailing_boat(), 667.0f}}) {
    reflect(canvas, layer, shore);
    canvas.paste(layer, 0, 0);
  }
  paint_meadow(canvas);
  return in_brushwork(canvas);
}

}  // namespace kiln::art
