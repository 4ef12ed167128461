// A tile's colours, as linear light of any brightness, premultiplied by alpha.
#pragma once

#include "rasterizer/stages/samples.hpp"

namespace kiln::stages {

// From what an effect returned to light: NaN and negative numbers become 0. Infinity becomes a large number,
// or an alpha of 0 would make it NaN.
inline Vec3 as_light(const Vec3& color) { return clamp(color, 0, 1e30f); }

inline Vec4 premultiplied(const Vec4& returned) {
  const Float alpha = saturate(returned.w);
  return {as_light(returned.rgb()) * alpha, alpha};
}

inline Vec4 over(const Vec4& front, const Vec4& behind) { return fma(behind, 1 - front.w, front); }

// A block stores nothing until it is drawn to, and one colour per pixel
// until an edge makes its samples differ.
template <int Samples>
class TileColors {
 public:
  enum class State : std::uint8_t { background, whole_pixels, split };

  void clear(const vec4& background) {
    background_ = background;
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

  void blend(int block, const SampleMask<Samples>& where, const Vec4& front) {
    update(block, where, [&](const Vec4& behind) { return over(front, behind); });
  }

  // Lays front_of(s) over each sample s.
  template <class FrontOf>
  void blend_each_sample(int block, FrontOf front_of) {
    const Vec4 shared = sample(block, 0);
    const bool was_split = std::exchange(states_[block], State::split) == State::split;
    for_each_sample<Samples>(
        [&](int s) { set(samples_[s][block], over(front_of(s), was_split ? sample(block, s) : shared)); });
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
