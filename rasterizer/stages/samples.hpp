// Where a pixel is sampled.
#pragma once

#include "rasterizer/stages/blocks.hpp"

namespace kiln::stages {

// In eighths of a pixel from its top-left corner. Four samples form the rotated grid that GPUs use.
template <int Samples>
inline constexpr ivec2 sample_eighths[Samples] = {{4, 4}};
template <>
inline constexpr ivec2 sample_eighths<4>[4] = {{3, 7}, {7, 5}, {1, 3}, {5, 1}};

inline constexpr int eighth = subpixels / 8;

// From a pixel's centre, in pixels.
constexpr vec2 sample_offset(int s) { return vec2(sample_eighths<4>[s] - 4) / 8; }

// The pixels first..last along one axis. None if last < first.
template <class T>
struct PixelSpan {
  T first, last;
};

// The pixels that may have a sample between the lowest and the highest of three subpixel positions.
template <class T>
PixelSpan<T> pixels_between(const T& a, const T& b, const T& c, int samples) {
  const int margin = samples == 1 ? 4 * eighth : eighth;
  return {(min(min(a, b), c) + (margin - 1)) >> subpixel_bits, (max(max(a, b), c) - margin) >> subpixel_bits};
}

// Calls visit(s) for each sample, written out so that arrays indexed by s stay in registers.
template <int Samples, class Visit>
[[gnu::always_inline]] inline void for_each_sample(Visit visit) {
  visit(0);
  if constexpr (Samples == 4) {
    visit(1);
    visit(2);
    visit(3);
  }
}

// Keeps the samples of the pixels where the condition holds.
template <int Samples>
SampleMask<Samples> operator&&(const SampleMask<Samples>& samples, const Mask& pixels) {
  SampleMask<Samples> both;
  for_each_sample<Samples>([&](int s) { both.at[s] = samples.at[s] && pixels; });
  return both;
}

template <int Samples>
SampleMask<Samples> operator&&(const SampleMask<Samples>& a, const SampleMask<Samples>& b) {
  SampleMask<Samples> both;
  for_each_sample<Samples>([&](int s) { both.at[s] = a.at[s] && b.at[s]; });
  return both;
}

template <int Samples>
SampleMask<Samples> all_samples_of(const Mask& pixels) {
  SampleMask<Samples> all;
  for_each_sample<Samples>([&](int s) { all.at[s] = pixels; });
  return all;
}

}  // namespace kiln::stages
