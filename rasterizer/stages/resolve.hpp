// From a tile's samples to the image: exposure and the tone map for each sample, and then their mean.
#pragma once

#include "rasterizer/stages/blend.hpp"
#include "rasterizer/stages/store.hpp"
#include "rasterizer/stages/tone.hpp"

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

// The background keeps its colour under any exposure and tone map. So with either, a tile starts out
// transparent, and the background is put behind it at the end.
class Film {
 public:
  explicit Film(const PassState& pass)
      : background_(pass.background.premultiplied()),
        exposure_(pass.exposure),
        tone_map_(pass.tone_map),
        is_plain_(!changes_light(pass.exposure, pass.tone_map)) {}

  vec4 empty_sample() const { return is_plain_ ? background_ : vec4(0); }
  bool is_plain() const { return is_plain_; }
  bool has_alpha() const { return background_.w < 1; }

  Vec4 light(const Vec4& sample) const { return developed(sample, ToneMap::none); }
  // No brighter than a display can show, so that one brilliant sample cannot outweigh the other three.
  Vec4 shown(const Vec4& sample) const {
    const Vec4 color = developed(sample, tone_map_);
    return {min(color.rgb(), has_alpha() ? color.w : Float(1)), color.w};
  }

 private:
  Vec4 developed(const Vec4& sample, ToneMap tone_map) const {
    if (is_plain_) return sample;
    const Vec3 light = sample.rgb() * exposure_;
    // A picture with alpha stores the colour apart from it, and that colour must not depend on it.
    if (has_alpha() && tone_map != ToneMap::none)
      return over(Vec4(tone_mapped(light / max(sample.w, 1e-20f), tone_map), 1) * sample.w, background_);
    return over(Vec4(tone_mapped(light, tone_map), sample.w), background_);
  }

  vec4 background_;
  float exposure_;
  ToneMap tone_map_;
  bool is_plain_;
};

// The mean of finish(sample) in each pixel of a block.
template <int Samples, class Finish>
Vec4 mean_of(const TileColors<Samples>& colors, int block, Finish finish) {
  const auto sample = [&](int s) { return finish(colors.sample(block, s)); };
  if (Samples == 1 || colors.state(block) != TileColors<Samples>::State::split) return sample(0);
  // Summed in pairs, four equal samples give back exactly their value, as in a block that is not split.
  return ((sample(0) + sample(1)) + (sample(2) + sample(3))) * 0.25f;
}

inline void fill_tile(const PassState& pass, const TileArea& tile, const Int& color) {
  const LaneArray pixels(color);
  for (int y = tile.top; y < tile.top + tile.height; ++y) {
    Rgba8* row = pass.targets.color + static_cast<std::ptrdiff_t>(y) * pass.width + tile.left;
    int x = 0;
    for (; x + lanes <= tile.width; x += lanes) std::memcpy(row + x, pixels.values, sizeof pixels.values);
    for (; x < tile.width; ++x) std::memcpy(row + x, pixels.values, sizeof(Rgba8));
  }
}

template <int Samples>
[[gnu::noinline]] KILN_FLATTEN void write_color(const PassState& pass, const TileArea& tile,
                                                const TileColors<Samples>& colors, bool is_empty) {
  const Film film(pass);
  const Int background = encode(film.shown(film.empty_sample()), film.has_alpha());
  if (is_empty) return fill_tile(pass, tile, background);
  const auto write = [&](auto shown, bool has_alpha) {
    tile.for_each_block([&](int block) {
      const bool is_drawn = colors.state(block) != TileColors<Samples>::State::background;
      const Int pixels = is_drawn ? encode(mean_of(colors, block, shown), has_alpha) : background;
      store_block(pass, tile, block, pixels, pass.targets.color);
    });
  };
  if (film.is_plain() && !film.has_alpha()) {  // The usual case gets a loop of its own.
    write([](const Vec4& sample) { return Vec4(min(sample.rgb(), 1), 1); }, false);
  } else {
    write([&](const Vec4& sample) { return film.shown(sample); }, film.has_alpha());
  }
}

template <int Samples>
[[gnu::noinline]] KILN_FLATTEN void write_light(const PassState& pass, const TileArea& tile,
                                                const TileColors<Samples>& colors) {
  const Film film(pass);
  tile.for_each_block([&](int block) {
    Vec4 light = film.light(mean_of(colors, block, std::identity()));
    light = film.has_alpha() ? Vec4(select(light.w > 0, light.rgb() / light.w, 0), light.w)
                             : Vec4(light.rgb(), 1);
    store_block(pass, tile, block, light, pass.targets.light);
  });
}

}  // namespace kiln::stages
