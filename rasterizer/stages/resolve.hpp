// From a tile's samples to the image's bytes.
#pragma once

#include "rasterizer/stages/blend.hpp"

namespace kiln::stages {

// The sRGB byte for a linear value in 0..1. Before rounding it is within 0.003 of the true curve.
//
// The curved part is moved onto 2^−8..1, and a float's exponent there picks one of eight polynomials, each
// through five Chebyshev nodes of its octave.
// The tables fit in registers, where a look-up costs one instruction.
inline Int srgb_byte(const Float& linear) {
  // clang-format off
  alignas(64) static constexpr float terms[5][lanes] = {
    {-3.99141432f, 2.64942309f, 10.2607934f, 19.6980685f, 31.845943f, 47.771762f, 68.840179f, -10.8890981f},
    {4417.52211f, 2711.75549f, 1740.08863f, 1139.41828f, 753.354463f, 500.462965f, 333.243365f, 8009.26435f},
    {-237701.298f, -69375.5138f, -21713.103f, -7021.93316f, -2307.17009f, -763.999607f, -253.973743f, -955854.471f},
    {8805216.4f, 1257478.52f, 194681.777f, 31311.7632f, 5130.28096f, 848.292302f, 140.903495f, 73984093.9f},
    {-139173464.0f, -9818671.33f, -755538.142f, -60578.632f, -4955.41565f, -409.386349f, -33.9874938f, -2.39702505e9f}};
  // clang-format on
  const Float x = fma(linear, 1 - 0x1p-10f - 0x1p-12f, 0x1p-10f);
  const Int octave = (simd::bits(x) >> 23) & 7;  // 0 from 2^−7, up to 6 from ½; then 7 from 2^−8.
  const auto term = [&](int power) { return simd::look_up<8>(terms[power], octave); };
  const Float curved = fma(fma(fma(fma(term(4), x, term(3)), x, term(2)), x, term(1)), x, term(0));
  return simd::round_small(select(linear <= 0.0031308f, linear * (12.92f * 255), curved));
}

inline Int encode(const Vec4& premultiplied, bool has_alpha) {
  Vec3 color = premultiplied.rgb();
  Int alpha = 255;
  if (has_alpha) {
    alpha = simd::round_small(premultiplied.w * 255);
    color = select(alpha > 0, min(color / premultiplied.w, 1), 0);
  }
  return srgb_byte(color.x) | srgb_byte(color.y) << 8 | srgb_byte(color.z) << 16 | alpha << 24;
}

// Writes a block of 4-byte values into an image of the frame's size.
template <class Pixel>
void store_block(const Frame& frame, const TileArea& tile, int block, const Int& values, Pixel* image) {
  static_assert(sizeof(Pixel) == sizeof(std::int32_t));
  const int left = tile.left_of(block), top = tile.top_of(block);
  Pixel* corner = image + static_cast<std::ptrdiff_t>(top) * frame.width + left;
  if (left + block_size <= frame.width && top + block_size <= frame.height) [[likely]] {
    simd::store_rows(values, corner, frame.width * sizeof(Pixel));
    return;
  }
  const LaneArray each(values);
  for (int lane = 0; lane < lanes; ++lane) {
    const int x = simd::lane_columns[lane], y = simd::lane_rows[lane];
    if (left + x < frame.width && top + y < frame.height) {
      std::memcpy(corner + static_cast<std::ptrdiff_t>(y) * frame.width + x, &each.values[lane],
                  sizeof(Pixel));
    }
  }
}

inline void fill_with_background(const Frame& frame, const TileArea& tile, const vec4& premultiplied) {
  const LaneArray pixels(encode(premultiplied, premultiplied.w < 1));
  for (int y = tile.top; y < tile.top + tile.height; ++y) {
    Rgba8* row = frame.pixels + static_cast<std::ptrdiff_t>(y) * frame.width + tile.left;
    int x = 0;
    for (; x + lanes <= tile.width; x += lanes) std::memcpy(row + x, pixels.values, sizeof pixels.values);
    for (; x < tile.width; ++x) std::memcpy(row + x, pixels.values, sizeof(Rgba8));
  }
}

template <int Samples>
void resolve(const Frame& frame, const TileArea& tile, const TileColors<Samples>& colors) {
  using State = typename TileColors<Samples>::State;
  const bool has_alpha = colors.keeps_alpha();
  const Int background = encode(colors.background(), has_alpha);
  tile.for_each_block([&](int block) {
    Int pixels = background;
    if (colors.state(block) != State::background) {
      const auto sample = [&](int s) { return colors.sample(block, s); };
      // Summed in pairs, four equal samples give back exactly their value, as in a block that is not split.
      const bool split = Samples > 1 && colors.state(block) == State::split;
      pixels =
          encode(split ? ((sample(0) + sample(1)) + (sample(2) + sample(3))) * 0.25f : sample(0), has_alpha);
    }
    store_block(frame, tile, block, pixels, frame.pixels);
  });
}

}  // namespace kiln::stages
