#include "tools/assets/pictures/scenery.hpp"

#include "tools/assets/kit/noise.hpp"

namespace kiln::art {
namespace {

// Along the edges of the subject, and gently slanted where it has none.
vec2 stroke_direction(const Canvas& subject, vec2 p, float radius) {
  const auto change = [&](vec2 step) {
    return dot(subject.pick(p + step) - subject.pick(p - step), vec4(1, 1, 1, 0));
  };
  vec2 along(change({0, radius}), -change({radius, 0}));
  if (along.x < 0) along = -along;
  return normalize(along + heading(noise(p / 1000, {7, 7}) * 35 - 8) * 0.1f);
}

}  // namespace

void paint_cumulus(Canvas& canvas, vec2 base, vec2 size, CloudColors colors, int seed) {
  Random random(seed);
  const int billows = 70;
  for (int i = 0; i < billows; ++i) {
    const float level = 1 - float(i) / billows;  // From the top down, so that low billows overlap high ones.
    const float side = random(-1, 1) * (1 - 0.85f * std::sqrt(level));
    const float radius = size.y * random(0.13f, 0.27f) * (1 - 0.6f * std::abs(side));
    const vec2 center = base + vec2(side * size.x, -square(level) * size.y * 0.8f);
    const auto rough = [&](vec2 p) {
      return (p + wobble(p / size.y / 16, 110, seed) * size.y * 0.04f - center) / vec2(1.35f, 1);
    };
    const Shape billow{[&](vec2 p) { return length(rough(p)) - radius; }, center - radius * 1.8f,
                       center + radius * 1.8f};
    canvas.fill(
        billow,
        [&](vec2 p) {
          const float facing = dot(rough(p) / radius, vec2(0.55f, -0.8f));
          const float light = 0.36f * facing + 0.42f * (base.y - p.y) / size.y + 0.25f * side + 0.27f;
          const float opacity =
              fade(base.y + size.y * 0.14f, base.y - size.y * 0.1f, p.y) * fade(-1.1f, 0.3f, facing);
          return vec4(mix(colors.shade, colors.light, fade(0, 1, light)), opacity);
        },
        2.5f);
  }
}

void paint_pine(Canvas& canvas, vec2 foot, float height, vec3 shade, vec3 light, int seed) {
  Random random(seed);
  canvas.fill(stroke({{foot, height * 0.016f}, {foot.x, foot.y - height, 0.5f}}),
              shade * vec3(1.5f, 0.8f, 0.7f));
  const int boughs = 14 + int(height * 0.55f);
  for (int i = 0; i < boughs; ++i) {
    const float level = mix(0.17f, 0.98f, float(i) / float(boughs));
    const float side = random(-1, 1);
    const vec2 root(foot.x, foot.y - level * height);
    const vec2 reach = vec2(side * 0.25f, random(0.06f, 0.13f)) * height * (1.03f - level);
    const float width = 0.6f + height * 0.013f * (1.2f - level);
    const vec3 color = mix(shade, light, saturate(side * 0.7f + 0.3f) * random());
    canvas.fill(
        stroke({{root, width * 0.5f}, {root + reach * vec2(0.55f, 0.8f), width}, {root + reach, 0.4f}}),
        color);
    for (int needle = 0; needle < int(height / 70); ++needle) {
      const float along = random(0.3f, 1);
      const vec2 p = root + reach * vec2(along, std::sqrt(along));
      canvas.fill(stroke({{p, width * 0.45f}, {p + vec2(side, random(1.5f, 4)) * width, 0.4f}}),
                  color * 0.85f);
    }
  }
}

Canvas in_brushwork(const Canvas& subject) {
  Canvas canvas = subject;
  Random random(5);
  for (const float radius : {7.0f, 3.6f, 1.9f, 1.0f}) {
    const int tries = int(float(subject.pixels.size()) / square(radius) * 0.4f);
    for (int i = 0; i < tries; ++i) {
      const vec2 p = random.within({}, subject.size());
      const vec3 wanted = subject.pick(p).xyz();
      if (radius < 7 && length(canvas.pick(p).xyz() - wanted) < 0.075f + 0.06f / square(radius)) continue;

      const vec2 along = stroke_direction(subject, p, radius), across(-along.y, along.x);
      const vec2 reach = along * radius * random(1.6f, 3.4f);
      const vec3 color = wanted + random.direction() * vec3(0.03f, 0.014f, 0.03f);
      const float load = random(0.975f, 1.025f);
      const Shape dab = stroke({{p - reach, radius}, {p + reach, radius * 0.55f}});
      canvas.fill(dab.moved({0.4f, 1}), wanted * 0.8f, 0.2f);  // Thick paint casts a little shadow.
      canvas.fill(dab, [&](vec2 q) {
        const float bristle = hash(int(dot(q - p, across) * 0.7f + 100), i);
        return vec4(color * (load + 0.04f * (bristle - 0.5f)), 0.8f + 0.2f * bristle);
      });
    }
  }
  return canvas;
}

}  // namespace kiln::art
