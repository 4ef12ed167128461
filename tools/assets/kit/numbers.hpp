// The small arithmetic that all the art is made with. Angles are degrees, and colours are sRGB in 0..1.
#pragma once

#include <cstdint>
#include <vector>

#include "rasterizer/core/math.hpp"
#include "rasterizer/core/vector.hpp"

namespace kiln::art {

inline float sine(float degrees) { return float(math::sin_degrees(degrees)); }
inline float cosine(float degrees) { return float(math::cos_degrees(degrees)); }
inline vec2 heading(float degrees) { return {cosine(degrees), sine(degrees)}; }
inline vec2 turn(vec2 p, float degrees) {
  const vec2 x = heading(degrees);
  return x * p.x + vec2(-x.y, x.x) * p.y;
}

inline float saturate(float x) { return std::clamp(x, 0.0f, 1.0f); }
inline float fract(float x) { return x - std::floor(x); }
inline float square(float x) { return x * x; }

// Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
inline float fade(float from, float to, float x) {
  const float t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

template <class T>
T mix(const T& a, const T& b, float t) {
  return a + (b - a) * t;
}

inline vec3 rgb(std::uint32_t hex) { return vec3(hex >> 16, hex >> 8 & 255, hex & 255) / 255; }

// The colour at t in 0..1 along evenly spaced stops.
inline vec3 gradient(std::initializer_list<std::uint32_t> stops, float t) {
  const float place = saturate(t) * float(stops.size() - 1);
  const auto before = std::min(std::size_t(place), stops.size() - 2);
  return mix(rgb(stops.begin()[before]), rgb(stops.begin()[before + 1]), place - float(before));
}

// The Catmull-Rom curve through `points`, as `steps` segments from each to the next.
// A point given twice makes a corner.
template <class T>
std::vector<T> spline(const std::vector<T>& points, int steps, bool closed = false) {
  const int count = int(points.size());
  const auto point = [&](int i) {
    return points[closed ? (i + count) % count : std::clamp(i, 0, count - 1)];
  };
  std::vector<T> curve;
  for (int i = 0; i < (closed ? count : count - 1); ++i) {
    const T a = point(i - 1), b = point(i), c = point(i + 1), d = point(i + 2);
    for (int step = 0; step < (b == c ? 0 : steps); ++step) {
      const float t = float(step) / float(steps);
      curve.push_back(b + (c - a + (a * 2 - b * 5 + c * 4 - d + ((b - c) * 3 + d - a) * t) * t) * (t / 2));
    }
  }
  if (!closed) curve.push_back(points.back());
  return curve;
}

// A number in 0..1 that depends on its arguments alone.
inline float hash(int x, int y = 0, int z = 0) {
  std::uint32_t h =
      std::uint32_t(x) * 0x9e3779b1u + std::uint32_t(y) * 0x85ebca77u + std::uint32_t(z) * 0xc2b2ae3du;
  h = (h ^ h >> 16) * 0x7feb352du;
  h = (h ^ h >> 15) * 0x846ca68bu;
  return float(h >> 8) / float(1 << 24);
}

// Seeded random numbers. Draw at most one in a function's arguments, as their order is the compiler's choice.
class Random {
 public:
  explicit Random(int seed) : seed_(seed) {}
  float operator()(float low = 0, float high = 1) { return mix(low, high, hash(++drawn_, seed_, 77)); }
  vec2 within(vec2 low, vec2 high) { return {(*this)(low.x, high.x), (*this)(low.y, high.y)}; }
  vec2 in_disc() {
    const float radius = std::sqrt((*this)());
    return heading((*this)(0, 360)) * radius;
  }
  vec3 direction() {
    const float z = (*this)(-1, 1);
    return {heading((*this)(0, 360)) * std::sqrt(1 - z * z), z};
  }

 private:
  int seed_;
  int drawn_ = 0;
};

}  // namespace kiln::art
