// The steps by which a MipChain's levels are made, for either kind of texel.
#pragma once

#include <tbb/parallel_for.h>

#include <algorithm>

#include "rasterizer/image/mip_chain.hpp"

namespace kiln::mip {

template <class AnyTexel>
inline constexpr float opaque_alpha = std::is_same_v<AnyTexel, Texel> ? Texel::one : 1;

// One mip level of one cell. Coordinates −1 and width or height reach the border.
template <class AnyTexel>
struct Level {
  AnyTexel* origin;
  int width, height;

  AnyTexel& at(int x, int y) const { return origin[static_cast<std::ptrdiff_t>(y) * (width + 2) + x]; }

  template <class Row>
  void for_each_row(Row row) const {
    const int rows_per_job = std::max(1, 32768 / width);
    tbb::parallel_for(tbb::blocked_range(0, height, rows_per_job), [&](const tbb::blocked_range<int>& rows) {
      for (int y = rows.begin(); y < rows.end(); ++y) row(y);
    });
  }
};

// A weighted mean of texels. With `by_alpha`, a texel's colour counts as far as it can be seen.
template <class AnyTexel>
class Mean {
 public:
  explicit Mean(bool by_alpha) : by_alpha_(by_alpha) {}

  void add(const AnyTexel& texel, float weight) {
    const float color_weight = by_alpha_ ? weight * float(texel.a) : weight;
    color_ += vec3(texel.r, texel.g, texel.b) * color_weight;
    color_weight_ += color_weight;
    alpha_ += float(texel.a) * weight;
    weight_ += weight;
  }

  AnyTexel texel() const {
    const vec3 color = color_weight_ > 0 ? color_ / color_weight_ : vec3();
    return {stored(color.x), stored(color.y), stored(color.z), stored(alpha_ / weight_)};
  }

 private:
  static auto stored(float value) {
    if constexpr (std::is_same_v<AnyTexel, Texel>) {
      return static_cast<std::int16_t>(int(2 * value + 1) / 2);
    } else {
      return value;
    }
  }

  bool by_alpha_;
  vec3 color_;
  float color_weight_ = 0, alpha_ = 0, weight_ = 0;
};

// The finer texels under coarse texel i along one axis, and how much of each it covers.
// An odd size needs three.
struct Footprint {
  int first, count;
  float weights[3];

  Footprint(int i, int fine_size)
      : first(2 * i), count(std::min(fine_size, 2 + fine_size % 2)), weights{1, 1, 0} {
    if (count < 3) return;
    const int coarse_size = fine_size / 2;
    weights[0] = float(coarse_size - i);
    weights[1] = float(coarse_size);
    weights[2] = float(i + 1);
  }
};

inline std::int16_t mean_of(std::int16_t a, std::int16_t b, std::int16_t c, std::int16_t d) {
  return static_cast<std::int16_t>((a + b + c + d + 2) >> 2);
}
inline float mean_of(float a, float b, float c, float d) { return ((a + b) + (c + d)) * 0.25f; }

template <class AnyTexel>
void shrink(const Level<AnyTexel>& fine, const Level<AnyTexel>& coarse, bool by_alpha) {
  const bool plain_halving = !by_alpha && fine.width % 2 == 0 && fine.height % 2 == 0;
  coarse.for_each_row([&](int y) {
    const Footprint rows(y, fine.height);
    for (int x = 0; x < coarse.width; ++x) {
      if (plain_halving) {
        const AnyTexel *lower = &fine.at(2 * x, 2 * y), *upper = &fine.at(2 * x, 2 * y + 1);
        const auto mean = [&](auto c) { return mean_of(lower[0].*c, lower[1].*c, upper[0].*c, upper[1].*c); };
        coarse.at(x, y) = {mean(&AnyTexel::r), mean(&AnyTexel::g), mean(&AnyTexel::b), mean(&AnyTexel::a)};
        continue;
      }
      const Footprint columns(x, fine.width);
      Mean<AnyTexel> mean(by_alpha);
      for (int j = 0; j < rows.count; ++j) {
        for (int i = 0; i < columns.count; ++i) {
          mean.add(fine.at(columns.first + i, rows.first + j), columns.weights[i] * rows.weights[j]);
        }
      }
      coarse.at(x, y) = mean.texel();
    }
  });
}

template <class AnyTexel>
void fill_border(const Level<AnyTexel>& level, const TextureOptions& options) {
  const int right = level.width - 1, top = level.height - 1;
  const bool repeats_u = options.wrap_u == Wrap::repeat, repeats_v = options.wrap_v == Wrap::repeat;
  for (int y = 0; y <= top; ++y) {
    level.at(-1, y) = level.at(repeats_u ? right : 0, y);
    level.at(right + 1, y) = level.at(repeats_u ? 0 : right, y);
  }
  std::copy_n(&level.at(-1, repeats_v ? top : 0), level.width + 2, &level.at(-1, -1));
  std::copy_n(&level.at(-1, repeats_v ? 0 : top), level.width + 2, &level.at(-1, top + 1));
}

// Gives each transparent texel the colour of what is visible nearby, so that filtering brings in no fringe:
// its neighbours', or failing that the coarser level's, with which trilinear filtering mixes it.
template <class AnyTexel>
void spread_color(const Level<AnyTexel>& level, const Level<AnyTexel>* coarser) {
  level.for_each_row([&](int y) {
    for (int x = 0; x < level.width; ++x) {
      AnyTexel& texel = level.at(x, y);
      if (texel.a != 0) continue;
      Mean<AnyTexel> mean(true);
      bool has_neighbour = false;
      for (int i = 0; i < 9; ++i) {
        const AnyTexel& neighbour = level.at(x + i % 3 - 1, y + i / 3 - 1);
        if (neighbour.a == 0) continue;
        mean.add(neighbour, 1);
        has_neighbour = true;
      }
      const AnyTexel color = has_neighbour ? mean.texel() : coarser ? coarser->at(x / 2, y / 2) : AnyTexel{};
      texel.r = color.r;
      texel.g = color.g;
      texel.b = color.b;
    }
  });
}

template <class AnyTexel>
AlphaRange range_of(const AnyTexel& texel) {
  const auto alpha =
      std::uint8_t(std::min(255.0f, std::max(0.0f, float(texel.a) * (255 / opaque_alpha<AnyTexel>)+0.5f)));
  return {alpha, alpha};
}
inline AlphaRange range_of(AlphaRange range) { return range; }

inline AlphaRange joined(AlphaRange a, AlphaRange b) {
  return {std::min(a.lowest, b.lowest), std::max(a.highest, b.highest)};
}

template <class Fine>
void find_ranges(const Level<Fine>& fine, const Level<AlphaRange>& coarse) {
  coarse.for_each_row([&](int y) {
    const Footprint rows(y, fine.height);
    for (int x = 0; x < coarse.width; ++x) {
      const Footprint columns(x, fine.width);
      AlphaRange range{255, 0};
      for (int j = 0; j < rows.count; ++j) {
        for (int i = 0; i < columns.count; ++i)
          range = joined(range, range_of(fine.at(columns.first + i, rows.first + j)));
      }
      coarse.at(x, y) = range;
    }
  });
}

// From each texel's range to that of the square which a bilinear fetch reads. The border must be filled.
inline void widen_to_squares(const Level<AlphaRange>& level) {
  for (int y = -1; y < level.height; ++y) {
    for (int x = -1; x < level.width; ++x) {
      level.at(x, y) = joined(joined(level.at(x, y), level.at(x + 1, y)),
                              joined(level.at(x, y + 1), level.at(x + 1, y + 1)));
    }
  }
}

}  // namespace kiln::mip
