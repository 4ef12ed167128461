// Gradients: from a number between 0 and 1 to a colour.
#pragma once

#include "rasterizer/shading/common.hpp"
#include "rasterizer/shading/declare.hpp"
#include "rasterizer/shading/sampling.hpp"

namespace kiln::glsl::kit {

struct RampKey {
  float position = 0;
  Color color;
};
KILN_RECORD(RampKey, PARAM(position, "Where on the ramp; two keys in one place make a step", 0, 1),
            PARAM(color, "The colour there"));

inline constexpr RampKey black_to_white[] = {{0, {0, 0, 0}}, {1, {1, 1, 1}}};

// Whether ramp_color can take these keys: there is at least one, and their positions never fall.
inline bool is_ramp(const List<RampKey>& keys) {
  return !keys.empty() && std::is_sorted(keys.begin(), keys.end(), [](const RampKey& a, const RampKey& b) {
    return a.position < b.position;
  });
}

// Blends between the keys in linear light, and holds the ends. No table is baked, so close keys stay crisp.
inline Vec3 ramp_color(const List<RampKey>& keys, const Float& s) {
  if (keys.empty()) return Vec3(1);
  Vec3 color = keys[0].color.rgb();
  for (int i = 1; i < keys.size(); ++i) {
    const float start = keys[i - 1].position, width = keys[i].position - start;
    const Float passed = width > 0 ? saturate((s - start) * (1 / width)) : step(start, s);
    color = mix(color, keys[i].color.rgb(), passed);
  }
  return color;
}

// The same from one row of an image, counted from the top. Its pixels are evenly spaced keys, or under the
// nearest filter equally wide bands.
inline Vec3 ramp_color(const Texture& image, int row, const Float& s) {
  const vec2 size = textureSize(image);
  const Float x = image.filter == Filter::nearest ? s * size.x : fma(s, size.x - 1, 0.5f);
  const Vec2 texel(clamp(x, 0.5f, size.x - 0.5f), size.y - 0.5f - static_cast<float>(row));
  return textureLod(image, texel * (1 / size), 0).rgb();
}

// Cuts 0..1 into `bands` equal parts, which take evenly spaced values from 0 to 1. It needs at least two.
inline Float banded(const Float& s, int bands) { return min(floor(s * bands), bands - 1) / (bands - 1); }

}  // namespace kiln::glsl::kit
