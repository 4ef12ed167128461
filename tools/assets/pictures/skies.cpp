// Backdrops, made for a 16:9 picture.
#include "tools/assets/kit/noise.hpp"
#include "tools/assets/pictures/pictures.hpp"
#include "tools/assets/pictures/scenery.hpp"

namespace kiln::art {
namespace {

constexpr int width = 1600, height = 900;

// Stars thin out towards `lowest`.
void paint_stars(Canvas& sky, int count, float lowest) {
  Random random(11);
  for (int i = 0; i < count; ++i) {
    const vec2 p = random.within({}, sky.size());
    const vec3 color = gradient({0xa8c8ff, 0xffffff, 0xffe2b0}, random());
    const float size = square(square(square(random()))), opacity = fade(lowest, lowest * 0.3f, p.y);
    sky.fill(circle(p, 0.45f + 1.2f * size), color, opacity * random(0.4f, 1));
    if (size < 0.85f) continue;
    sky.fill(circle(p, 3), color, 0.3f * opacity, 10);
    sky.fill(ellipse(p, {10, 0.6f}) | ellipse(p, {0.6f, 10}), color, 0.7f * opacity);
  }
}

void paint_planet(Canvas& sky, vec2 center, float radius) {
  const Shape globe = circle(center, radius);
  const Shape rings =
      ellipse(center, vec2(2.1f, 0.5f) * radius, -18) - ellipse(center, vec2(1.45f, 0.31f) * radius, -18);
  sky.fill(globe, rgb(0x6f8cff), 0.4f, radius * 0.5f);
  sky.fill(globe, [&](vec2 p) {
    const vec2 q = turn(p - center, 18) / radius;
    const float band = clouds({q.x / 8, (q.y + 0.15f * square(q.x)) / 4}, {3, 16}, 3);
    const vec3 color = gradient({0x3f7fd0, 0x7fd0e0, 0xf0f0e0}, 0.5f + band * 0.7f);
    return vec4(mix(rgb(0x17184a), color, fade(1.55f, 0.4f, length(q - vec2(-0.4f, -0.6f)))), 1);
  });
  const Shape far_half = globe & rectangle(center - radius, center + vec2(radius, 0)).turned(-18, center);
  sky.fill(rings - far_half, rgb(0xd8c4f0), 0.6f);
}

}  // namespace

Canvas night_sky() {
  Canvas sky = Canvas::shaded(width, height, [](vec2 uv) {
    const vec2 p = uv * vec2(1, 0.56f), swirl = p + wobble(p, 4) * 0.06f;
    const float lane = fade(0.5f, 0, std::abs(uv.y - 0.85f + uv.x * 0.7f));
    const float gas = saturate(lane * (0.5f + 0.5f * clouds(swirl, {5, 5}, 6, 1)));
    const vec3 violet = gradient({0x070a22, 0x191650, 0x4a2380, 0xb04a9c}, gas);
    const vec3 teal = gradient({0x070a22, 0x0d2054, 0x14508c, 0x38a8c0}, gas);
    return vec4(mix(violet, teal, fade(-0.4f, 0.5f, clouds(swirl, {3, 3}, 3, 7))), 1);
  });
  paint_stars(sky, 2200, 1e5f);
  paint_planet(sky, {290, 180}, 78);
  return sky;
}

Canvas dusk_sky() {
  Canvas sky = Canvas::shaded(width, height, [](vec2 uv) {
    const float down = uv.y + (uv.x - 0.5f) * 0.12f + clouds(uv, {3, 9}, 4) * 0.035f;
    return vec4(gradient({0x0f1440, 0x1f2466, 0x453488, 0x96509a, 0xf08c88, 0xffc890}, down * 1.2f), 1);
  });
  paint_stars(sky, 1300, 520);
  const Shape moon = circle({1390, 135}, 46);
  sky.fill(moon, rgb(0xc8b8ff), 0.22f, 90);
  sky.fill(moon - moon.moved({-19, -11}), rgb(0xfff3d0));
  Random random(4);
  for (int row = 0; row < 4; ++row) {
    const float near = float(row) / 3;
    const CloudColors colors{gradient({0xc8749c, 0x7c4c94, 0x3c3078}, near),
                             gradient({0xffd8a8, 0xffa898, 0xb868a0}, near)};
    sky.fill(rectangle({-100, 690 + 85.0f * row}, {width + 100, height + 100}), colors.shade, 1, 50);
    for (float x = random(-100, 100); x < width + 200; x += random(220, 380)) {
      const vec2 size = vec2(330, 85 + 50 * near) * random(0.8f, 1.3f);
      paint_cumulus(sky, {x, 700 + 85.0f * row + random(-20, 20)}, size, colors, int(x) + row);
    }
  }
  return sky;
}

Canvas day_sky() {
  Canvas sky = Canvas::shaded(width, height, [](vec2 uv) {
    return vec4(gradient({0x3f8fdc, 0x86c4ee, 0xe4f0ec, 0xe4f0ec}, uv.y * 1.3f), 1);
  });
  const CloudColors colors{rgb(0xb4cdec), rgb(0xfffcf0)};
  for (const vec3 cloud : {vec3(240, 330, 230), {820, 370, 120}, {1330, 310, 250}, {700, 120, 70}}) {
    paint_cumulus(sky, cloud.xy(), vec2(1.6f, 1) * cloud.z, colors, int(cloud.x));
  }
  for (int range = 0; range < 3; ++range) {
    const auto skyline = [&](vec2 p) {
      return 385 + 32.0f * range +
             clouds({p.x / width, 0.3f}, {6, 1}, 5 - range, range) * (60.0f - 15 * range) - p.y;
    };
    sky.fill({skyline, {0, 280}, sky.size()}, [&](vec2 p) {
      return vec4(mix(gradient({0x9dbde0, 0x7fb0c0, 0x74ac8c}, range / 2.0f), rgb(0xcfe4dc),
                      fade(0, -120, skyline(p)) * 0.6f),
                  1);
    });
  }
  return sky;
}

}  // namespace kiln::art
