#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "rasterizer/core/transform.hpp"

namespace kiln {

// How a value gets from one key to the next.
enum class Ease {
  linear,
  smooth,  // Starts and stops gently.
  step,    // Holds, then jumps.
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
  bool loop = false;  // Start again from the first key on reaching the last.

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
    return T(last.value + (next->value - last.value) * share);
  }
};

// Three animated numbers, which can ride along with an object.
struct Point : Animated<glm::dvec3> {
  std::string follow;  // The name of an object whose world position is added.

  using Animated::Animated;
  Point(double x, double y, double z) : Animated({x, y, z}) {}
};

}  // namespace kiln
