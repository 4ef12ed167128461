// A tile's colours, in linear light and premultiplied by alpha.
#pragma once

#include "rasterizer/stages/blocks.hpp"
#include "rasterizer/stages/samples.hpp"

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

// From what an effect returned to 0..1. NaN becomes 0, and infinity 1.
inline Vec3 displayable(const Vec3& color, ToneMap tone_map) {
  if (tone_map == ToneMap::none) return saturate(color);
  const Vec3 light = clamp(color, 0, 1e6f);
  return saturate(tone_map == ToneMap::neutral ? neutral_tone(light) : light / (1 + light));
}

// A block stores nothing until it is drawn to, and one colour per pixel
// until an edge makes its samples differ.
template <int Samples>
class TileColors {
 public:
  enum class State : std::uint8_t { background, whole_pixels, split };

  void clear(const Color& background) {
    background_ = vec4(background.rgb() * background.w, background.w);
    std::fill_n(states_, tile_blocks, State::background);
  }

  // On an opaque background every alpha stays 1, and is not kept.
  bool keeps_alpha() const { return background_.w < 1; }
  const vec4& background() const { return background_; }
  State state(int block) const { return states_[block]; }

  Vec4 sample(int block, int s) const {
    if (states_[block] == State::background) return background_;
    const Vec4& stored = samples_[states_[block] == State::split ? s : 0][block];
    return {stored.x, stored.y, stored.z, keeps_alpha() ? stored.w : Float(1)};
  }

  void replace(int block, const SampleMask<Samples>& where, const Vec3& color) {
    if (simd::all_lanes(where.every_sample())) {
      states_[block] = State::whole_pixels;
      set(samples_[0][block], Vec4(color, 1));
    } else {
      update(block, where, [&](const Vec4&) { return Vec4(color, 1); });
    }
  }

  void blend(int block, const SampleMask<Samples>& where, const Vec3& color, const Float& alpha) {
    const Vec4 over(color * alpha, alpha);
    const Float rest = 1 - alpha;
    update(block, where, [&](const Vec4& under) { return fma(under, rest, over); });
  }

 private:
  void set(Vec4& stored, const Vec4& color) const {
    stored.x = color.x;
    stored.y = color.y;
    stored.z = color.z;
    if (keeps_alpha()) stored.w = color.w;
  }

  template <class Change>
  void update(int block, const SampleMask<Samples>& where, Change change) {
    const auto apply = [&](int s, const Vec4& old) {
      set(samples_[s][block], select(where.at[s], change(old), old));
    };
    if (states_[block] == State::split) {
      for_each_sample<Samples>([&](int s) { apply(s, samples_[s][block]); });
      return;
    }
    const Vec4 old = sample(block, 0);
    const bool splits = Samples > 1 && simd::any_lane(where.any_sample() != where.every_sample());
    states_[block] = splits ? State::split : State::whole_pixels;
    if (splits) {
      for_each_sample<Samples>([&](int s) { apply(s, old); });
    } else {
      apply(0, old);
    }
  }

  // The spare block keeps a pixel's samples from competing for one set of the cache.
  Vec4 samples_[Samples][tile_blocks + 1];
  State states_[tile_blocks] = {};
  vec4 background_;
};

}  // namespace kiln::stages
