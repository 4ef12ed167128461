// Plants, water and fire.
#include "tools/assets/kit/noise.hpp"
#include "tools/assets/pictures/pictures.hpp"

namespace kiln::art {

Canvas grass() {
  const auto tone = [](vec2 uv) { return 0.5f + 0.2f * clouds(uv, {3, 3}, 3); };
  const auto green = [](float t) { return gradient({0x4c9448, 0x84bc50, 0xc4dc68}, t); };
  Canvas canvas = Canvas::shaded(384, 384, [&](vec2 uv) { return vec4(green(tone(uv)), 1); });
  canvas.tiles = true;
  Random random(1);
  for (int i = 0; i < 2600; ++i) {
    const vec2 root = random.within({}, canvas.size()), tip = root + random.within({-4, -13}, {4, -6});
    canvas.fill(stroke({{root, 1.6f}, {tip, 0.4f}}), green(tone(root / 384) + random(-0.18f, 0.2f)));
  }
  for (int i = 0; i < 22; ++i)
    canvas.fill(circle(random.within({}, canvas.size()), 2), rgb(i % 3 ? 0xfffbe8 : 0xffd84c));
  return canvas;
}

// A round clump in pale grey. Trees and bushes are made of many, and give it its colour.
Canvas leaves() {
  Canvas canvas(192, 192);
  Random random(2);
  for (int i = 0; i < 270; ++i) {
    const vec2 offset = random.in_disc() * 78, p = offset + 96;
    const vec2 along = normalize(normalize(offset) + random.in_disc() + vec2(0, 0.4f));
    const int layer = i / 90;  // Each is lighter than the one beneath.
    const float light = 0.78f + 0.1f * float(layer) - offset.y / 900;
    canvas.fill(stroke({{p - along * 5, 3}, {p, 5.5f}, {p + along * 7, 1.6f}}),
                vec3(light, light, 0.6f + light * 0.25f));
  }
  return canvas;
}

// A tuft of grass and daisies, seen from the side.
Canvas flowers() {
  Canvas canvas(128, 128);
  Random random(6);
  for (int i = 0; i < 26; ++i) {
    const float lean = random(-1, 1), tall = random(40, 85);
    const vec2 root(64 + lean * 22, 128);
    canvas.fill(
        stroke({{root, 4}, {root + vec2(lean * 12, -tall * 0.6f), 3}, {root + vec2(lean * 36, -tall), 0.6f}}),
        gradient({0x3f8844, 0xa8d05c}, float(i) / 26));
  }
  for (const vec3 head : {vec3(30, 52, 0), {66, 24, 1}, {98, 56, 0.5f}, {60, 70, 0}}) {
    canvas.fill(stroke({{head.xy(), 2}, {mix(head.x, 64.0f, 0.6f), 126, 2}}), rgb(0x5ca04c));
    for (int petal = 0; petal < 6; ++petal) {
      canvas.fill(circle(head.xy() + heading(60.0f * petal) * 8, 5.5f),
                  gradient({0xffffff, 0xff8fa8, 0xffe070}, head.z));
    }
    canvas.fill(circle(head.xy(), 4.5f), rgb(0xf8a830));
  }
  return canvas;
}

// The net of light that waves focus.
Canvas water() {
  return Canvas::shaded(512, 512, [](vec2 uv) {
    const vec2 p = uv + vec2(noise(uv, {8, 8}, 1), noise(uv, {8, 8}, 2)) * 0.028f;
    const float edge = voronoi(p, 6).edge, fine = voronoi(p, 11, 3).edge;
    const float light =
        0.2f * fade(0.06f, -0.02f, edge) + 0.13f * fade(0.3f, 0, edge) + 0.07f * fade(0.07f, 0, fine);
    return vec4(gradient({0x1474a8, 0x30b0cc, 0x9ce8ec, 0xffffff}, 0.16f + light + 0.1f * noise(uv, {3, 3})),
                1);
  });
}

Canvas flame() {
  constexpr int frames = 6;
  Canvas sheet(96 * frames, 160);
  for (int frame = 0; frame < frames; ++frame) {
    const float phase = 360.0f * frame / frames;
    const auto tongue = [&](float x, float tall, float radius, float lag) {
      const auto at = [&](float up, float r) {
        return vec3(96.0f * frame + 48 + x * std::sqrt(up) + 9 * up * sine(phase + lag - up * 330),
                    152 - radius - up * tall, r * radius);
      };
      return stroke({at(0, 1), at(0.3f, 0.85f), at(0.65f, 0.4f), at(1 + 0.08f * sine(phase + lag), 0.02f)});
    };
    sheet.fill(tongue(0, 106, 29, 0) | tongue(-28, 72, 17, 130) | tongue(28, 62, 17, 250), rgb(0xff6a20));
    sheet.fill(tongue(0, 80, 22, 20) | tongue(16, 46, 13, 250), rgb(0xffb62e));
    sheet.fill(tongue(0, 48, 14, 50), rgb(0xfff6c0));
  }
  return sheet;
}

// Streaks to scroll down a picture.
Canvas rain() {
  Canvas canvas(512, 512, vec4(1, 1, 1, 0));
  canvas.tiles = true;
  Random random(9);
  for (int i = 0; i < 110; ++i) {
    const vec2 p = random.within({}, canvas.size());
    const float near = square(random());
    canvas.fill(stroke({{p, 0}, {p + vec2(0, 22 + 45 * near), 0.4f + 0.6f * near}}), vec3(1),
                0.3f + 0.5f * near);
  }
  return canvas;
}

// A white halo for flames and lamps.
Canvas glow() {
  return Canvas::shaded(128, 128, [](vec2 uv) {
    const float near = saturate(1 - 2 * length(uv - 0.5f));
    return vec4(1, 1, 1, near * near * near);
  });
}

}  // namespace kiln::art
