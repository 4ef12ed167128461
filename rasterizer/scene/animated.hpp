#pragma once

#include <algorithm>
#include <climits>
#include <cmath>
#include <optional>
#include <vector>

#include "rasterizer/core/math.hpp"
#include "rasterizer/core/transform.hpp"
#include "rasterizer/scene/reference.hpp"

namespace kiln {

// How a value gets from one key to the next.
enum class Ease {
  linear,
  smooth,  // Starts and stops gently.
  step,    // Holds, then jumps.
  spline,  // Curves through the keys without stopping at them.
};

template <class T>
struct Keyframe {
  double time = 0;
  T value{};
};

// A constant, or a value that moves through keys and holds still before the first and after the last.
template <class T>
struct Animated {
  T constant{};
  std::vector<Keyframe<T>> keys;  // In order of time. If there are any, `constant` is not used.
  Ease ease = Ease::linear;
  bool loop = false;                              // Start again from the first key on reaching the last.
  double lowest = -HUGE_VAL, highest = HUGE_VAL;  // A spline overshoots its keys, but not past these.

  Animated() = default;
  Animated(const T& value) : constant(value) {}

  T at(double time) const {
    if (keys.empty()) return constant;
    const double start = keys.front().time;
    const double period = keys.back().time - start;
    if (loop && period > 0) time -= period * std::floor((time - start) / period);

    const auto next = std::upper_bound(keys.begin(), keys.end(), time,
                                       [](double t, const Keyframe<T>& key) { return t < key.time; });
    if (next == keys.begin()) return next->value;
    const Keyframe<T>& last = *(next - 1);
    if (next == keys.end() || ease == Ease::step) return last.value;
    double share = (time - last.time) / (next->time - last.time);
    if (ease == Ease::smooth) share = share * share * (3 - 2 * share);
    const auto change = next->value - last.value;
    if (ease != Ease::spline) return T(last.value + change * share);

    // A cubic Hermite curve, as the straight line plus what each end's slope adds to it.
    const double span = next->time - last.time;
    const std::size_t end = next - keys.begin();
    const auto bend = (slope(end - 1) * span - change) * (1 - share) - (slope(end) * span - change) * share;
    return held(T(last.value + change * share + bend * (share * (1 - share))));
  }

 private:
  template <class Part>
  Part held(Part value) const {
    if constexpr (std::is_arithmetic_v<Part>) {
      return Part(std::clamp<double>(value, lowest, highest));
    } else {
      for (int i = 0; i < int(sizeof value / sizeof value[0]); ++i) value[i] = held(value[i]);
      return value;
    }
  }

  // Catmull and Rom's: that of the line between the key's neighbours. A loop's two ends are one key.
  auto slope(std::size_t key) const {
    const std::size_t last = keys.size() - 1;
    const std::size_t arriving = key > 0 ? key : loop ? last : 1;
    const std::size_t leaving = key < last ? key + 1 : loop ? 1 : last;
    const auto rise =
        (keys[arriving].value - keys[arriving - 1].value) + (keys[leaving].value - keys[leaving - 1].value);
    return rise /
           (keys[arriving].time - keys[arriving - 1].time + keys[leaving].time - keys[leaving - 1].time);
  }
};

// The whole number that an animated one stands for. A spline can overshoot its keys.
inline int nearest_int(double value) { return math::clamped_int(std::floor(value + 0.5), -INT_MAX, INT_MAX); }

// Three animated numbers, which can ride along with an object.
struct Point : Animated<glm::dvec3> {
  struct Pixel {
    glm::dvec2 position;
    Place place;
    std::optional<ivec2> image_size;  // That the position was meant for, if not the scene's.
  };

  Reference follow;  // An object whose world position is added.
  // For a material: the point seen at this pixel of the image, at the time of the record that holds it.
  std::optional<Pixel> pixel;

  using Animated::Animated;
  Point() = default;
  Point(double x, double y, double z) : Animated({x, y, z}) {}
};

}  // namespace kiln
