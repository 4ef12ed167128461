// The interpolation formulas of the glTF specification, appendix C.
#include "rasterizer/scene/model_channel.hpp"

#include <algorithm>
#include <initializer_list>

#include "rasterizer/core/math.hpp"

namespace kiln {
namespace {

struct Term {
  double factor;
  const float* values;
};

std::vector<double> weighted_sum(std::size_t width, std::initializer_list<Term> terms) {
  std::vector<double> sum(width);
  for (const Term& term : terms) {
    for (std::size_t i = 0; i < width; ++i) sum[i] += term.factor * term.values[i];
  }
  return sum;
}

// Turns at a steady rate, the short way round.
std::vector<double> slerp(const float* from, const float* to, double t) {
  double cosine = 0;
  for (int i = 0; i < 4; ++i) cosine += double(from[i]) * to[i];
  const double sign = cosine < 0 ? -1 : 1;
  if (std::abs(cosine) > 1 - 1e-7) return weighted_sum(4, {{1 - t, from}, {sign * t, to}});
  const double angle = math::acos(std::abs(cosine)), sine = math::sin(angle);
  return weighted_sum(4,
                      {{math::sin((1 - t) * angle) / sine, from}, {sign * math::sin(t * angle) / sine, to}});
}

}  // namespace

std::vector<double> sample_channel(const Channel& channel, double time) {
  const std::vector<float>& times = channel.times;
  const bool is_cubic = channel.interpolation == Channel::Interpolation::cubic;
  const std::size_t stride = channel.values.size() / times.size(), width = is_cubic ? stride / 3 : stride;
  const auto value = [&](std::size_t key) { return &channel.values[key * stride + (is_cubic ? width : 0)]; };

  // Compared as floats, so that a frame at 0.1 s meets the key that the file stores for 0.1 s.
  const std::size_t next = std::upper_bound(times.begin(), times.end(), float(time)) - times.begin();
  if (next == 0) return weighted_sum(width, {{1, value(0)}});
  const float* from = value(next - 1);
  if (next == times.size() || channel.interpolation == Channel::Interpolation::step) {
    return weighted_sum(width, {{1, from}});
  }

  const float* to = value(next);
  const double span = double(times[next]) - times[next - 1];
  const double t = std::max((time - times[next - 1]) / span, 0.0);
  if (is_cubic) {
    const double t2 = t * t, t3 = t2 * t;
    return weighted_sum(width, {{2 * t3 - 3 * t2 + 1, from},
                                {span * (t3 - 2 * t2 + t), from + width},
                                {3 * t2 - 2 * t3, to},
                                {span * (t3 - t2), to - width}});
  }
  if (channel.property == Channel::Property::rotation) return slerp(from, to, t);
  return weighted_sum(width, {{1 - t, from}, {t, to}});
}

}  // namespace kiln
