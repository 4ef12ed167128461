// From light of any brightness to what a display shows.
#pragma once

#include "rasterizer/stages/stages.hpp"

namespace kiln::stages {

// Khronos PBR Neutral: takes off the reflection that dielectrics add, compresses peaks above 0.76, and
// lets the brightest colours fade to white.
inline Vec3 neutral_tone(Vec3 color) {
  constexpr float knee = 0.76f, headroom = 1 - knee, desaturation = 0.15f;
  const Float lowest = min(min(color.x, color.y), color.z);
  color -= select(lowest < 0.08f, lowest - 6.25f * lowest * lowest, 0.04f);
  const Float peak = max(max(color.x, color.y), color.z);
  const Float compressed = 1 - headroom * headroom / (peak + (headroom - knee));
  const Float whiteness = 1 - 1 / (desaturation * (peak - compressed) + 1);
  return select(peak < knee, color, mix(color * (compressed / peak), compressed, whiteness));
}

// Stephen Hill's fit to ACES: into its colour space, along one curve, and back. Dividing by 0.6 first keeps
// a scene about as bright as it is without a tone map.
inline Vec3 aces_tone(const Vec3& color) {
  const auto times = [](const Vec3& v, const vec3& red, const vec3& green, const vec3& blue) {
    return Vec3(dot(v, red), dot(v, green), dot(v, blue));
  };
  const Vec3 v = times(color * (1 / 0.6f), {0.59719f, 0.35458f, 0.04823f}, {0.07600f, 0.90834f, 0.01566f},
                       {0.02840f, 0.13383f, 0.83777f});
  const Vec3 curved = (v * (v + 0.0245786f) - 0.000090537f) / (v * (0.983729f * v + 0.4329510f) + 0.238081f);
  return times(curved, {1.60475f, -0.53108f, -0.07367f}, {-0.10208f, 1.10813f, -0.00605f},
               {-0.00327f, -0.07276f, 1.07602f});
}

inline Vec3 tone_mapped(const Vec3& color, ToneMap tone_map) {
  if (tone_map == ToneMap::none) return color;
  const Vec3 light = min(color, 1e6f);  // Which is white, and can be squared.
  if (tone_map == ToneMap::reinhard) return light / (1 + light);
  return saturate(tone_map == ToneMap::neutral ? neutral_tone(light) : aces_tone(light));
}

}  // namespace kiln::stages
