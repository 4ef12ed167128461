#include "rasterizer/golden/ssim.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "rasterizer/core/math.hpp"
#include "rasterizer/golden/compare.hpp"

namespace kiln::golden {
namespace {

// The paper's constants, for values from 0 to 1.
constexpr int window = 11;
constexpr double sigma = 1.5, c1 = 0.01 * 0.01, c2 = 0.03 * 0.03;

using Weights = std::array<double, window>;

// A Gaussian that sums to 1. An image smaller than the window gets a shorter one, padded with zeros.
Weights gaussian(int taps) {
  constexpr double log2_e = 1.4426950408889634;
  Weights weights{};
  for (int i = 0; i < taps; ++i) {
    const double offset = i - (taps - 1) / 2.0;
    weights[i] = math::exp2(-offset * offset / (2 * sigma * sigma) * log2_e);
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

// What is averaged over a window, for values x and y of the two images.
struct Moments {
  double x = 0, y = 0, squares = 0, product = 0;  // squares is x² + y².

  void add(double weight, const Moments& other) {
    x += weight * other.x, y += weight * other.y;
    squares += weight * other.squares, product += weight * other.product;
  }

  // Equation 13 of the paper.
  double similarity() const {
    const double variances = squares - (x * x + y * y), covariance = product - x * y;
    return (2 * x * y + c1) * (2 * covariance + c2) / ((x * x + y * y + c1) * (variances + c2));
  }
};

template <class Channel>
class Scorer {
 public:
  using Pixel = Rgba<Channel>;
  static constexpr double full = std::numeric_limits<Channel>::max();

  const Grid<Pixel>&expected, &actual;
  const std::vector<Region>& ignore;
  const double backdrop;

  // The mean over every window that fits in the image. Bands are summed in order, whatever the thread count.
  double mean() const {
    constexpr int band = 64;
    std::vector<double> sums((rows() + band - 1) / band);
    tbb::parallel_for(0, static_cast<int>(sums.size()), [&](int i) {
      for (const auto channel : {&Pixel::r, &Pixel::g, &Pixel::b}) {
        sums[i] += sum_of_band(channel, i * band, std::min(band, rows() - i * band));
      }
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / (3.0 * rows() * columns());
  }

 private:
  int taps_across() const { return std::min(window, expected.width); }
  int taps_down() const { return std::min(window, expected.height); }
  int columns() const { return expected.width - taps_across() + 1; }
  int rows() const { return expected.height - taps_down() + 1; }

  double shown(const Pixel& pixel, Channel Pixel::*channel) const {
    return backdrop + (pixel.*channel * (1 / full) - backdrop) * (pixel.a * (1 / full));
  }

  void read_row(Channel Pixel::*channel, int row, std::vector<Moments>& values) const {
    const std::vector<std::uint8_t> ignored = covered_in_row(ignore, row, expected.width);
    for (int i = 0; i < expected.width; ++i) {
      const double x = shown(expected.at(i, row), channel),
                   y = ignored[i] ? x : shown(actual.at(i, row), channel);
      values[i] = {x, y, x * x + y * y, x * y};
    }
  }

  // The window is separable: blur each row across, keep the last 11 in a ring, and blur those down.
  double sum_of_band(Channel Pixel::*channel, int top, int count) const {
    const int columns = this->columns(), taps = taps_down(), end = top + count + taps - 1;
    const Pixel* start = &expected.at(0, top);
    if (std::equal(start, start + std::size_t{1} * (end - top) * expected.width, &actual.at(0, top))) {
      return 1.0 * count * columns;
    }

    const Weights across = gaussian(taps_across()), down = gaussian(taps);
    std::vector<Moments> values(columns + window);
    std::vector<std::vector<Moments>> ring(window, std::vector<Moments>(columns));
    double sum = 0;
    for (int row = top; row < end; ++row) {
      read_row(channel, row, values);
      std::rotate(ring.begin(), ring.begin() + 1, ring.begin() + taps);
      for (int i = 0; i < columns; ++i) {
        Moments blurred;
        for (int tap = 0; tap < window; ++tap) blurred.add(across[tap], values[i + tap]);
        ring[taps - 1][i] = blurred;
      }
      if (row < top + taps - 1) continue;
      for (int i = 0; i < columns; ++i) {
        Moments blurred;
        for (int tap = 0; tap < window; ++tap) blurred.add(down[tap], ring[tap][i]);
        sum += blurred.similarity();
      }
    }
    return sum;
  }
};

template <class Channel>
bool is_opaque(const Grid<Rgba<Channel>>& image) {
  return std::all_of(image.pixels.begin(), image.pixels.end(),
                     [](const auto& pixel) { return pixel.a == std::numeric_limits<Channel>::max(); });
}

}  // namespace

template <class Channel>
double ssim(const Grid<Rgba<Channel>>& expected, const Grid<Rgba<Channel>>& actual,
            const std::vector<Region>& ignore) {
  const auto over = [&](double backdrop) {
    return Scorer<Channel>{expected, actual, ignore, backdrop}.mean();
  };
  return is_opaque(expected) && is_opaque(actual) ? over(0) : std::min(over(0), over(1));
}

template double ssim(const Image&, const Image&, const std::vector<Region>&);
template double ssim(const Image16&, const Image16&, const std::vector<Region>&);

}  // namespace kiln::golden
