// GLSL-style vectors over any number type: `vec3` holds three floats, and a shader's `Vec3` three per pixel.
#pragma once

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include "rasterizer/core/swizzles.hpp"

namespace kiln {

template <class T, int N>
struct Vector;

// A conversion that loses nothing, such as float to Float, happens silently.
template <class From, class To>
concept Widens = std::is_convertible_v<From, To> && !std::is_arithmetic_v<To>;

template <class T>
struct Vector<T, 2> : Swizzles<T, 2> {
  static constexpr int components = 2;
  T x{}, y{};

  constexpr Vector() = default;
  constexpr explicit Vector(const T& all) : x(all), y(all) {}
  constexpr Vector(const T& x, const T& y) : x(x), y(y) {}
  template <int N>
  requires(N > 2) constexpr explicit Vector(const Vector<T, N>& longer) : x(longer.x), y(longer.y) {}
  template <class U>
  constexpr explicit(!Widens<U, T>) Vector(const Vector<U, 2>& v) : x(T(v.x)), y(T(v.y)) {}

  constexpr T& operator[](int i) { return i == 0 ? x : y; }
  constexpr const T& operator[](int i) const { return i == 0 ? x : y; }
};

template <class T>
struct Vector<T, 3> : Swizzles<T, 3> {
  static constexpr int components = 3;
  T x{}, y{}, z{};

  constexpr Vector() = default;
  constexpr explicit Vector(const T& all) : x(all), y(all), z(all) {}
  constexpr Vector(const T& x, const T& y, const T& z) : x(x), y(y), z(z) {}
  constexpr Vector(const Vector<T, 2>& v, const T& z) : x(v.x), y(v.y), z(z) {}
  template <int N>
  requires(N > 3) constexpr explicit Vector(const Vector<T, N>& longer)
      : x(longer.x), y(longer.y), z(longer.z) {}
  constexpr Vector(const T& x, const Vector<T, 2>& v) : x(x), y(v.x), z(v.y) {}
  template <class U>
  constexpr explicit(!Widens<U, T>) Vector(const Vector<U, 3>& v) : x(T(v.x)), y(T(v.y)), z(T(v.z)) {}

  constexpr T& operator[](int i) { return i == 0 ? x : i == 1 ? y : z; }
  constexpr const T& operator[](int i) const { return i == 0 ? x : i == 1 ? y : z; }
};

template <class T>
struct Vector<T, 4> : Swizzles<T, 4> {
  static constexpr int components = 4;
  T x{}, y{}, z{}, w{};

  constexpr Vector() = default;
  constexpr explicit Vector(const T& all) : x(all), y(all), z(all), w(all) {}
  constexpr Vector(const T& x, const T& y, const T& z, const T& w) : x(x), y(y), z(z), w(w) {}
  constexpr Vector(const Vector<T, 3>& v, const T& w) : x(v.x), y(v.y), z(v.z), w(w) {}
  constexpr Vector(const T& x, const Vector<T, 3>& v) : x(x), y(v.x), z(v.y), w(v.z) {}
  constexpr Vector(const Vector<T, 2>& v, const T& z, const T& w) : x(v.x), y(v.y), z(z), w(w) {}
  constexpr Vector(const Vector<T, 2>& a, const Vector<T, 2>& b) : x(a.x), y(a.y), z(b.x), w(b.y) {}
  template <class U>
  constexpr explicit(!Widens<U, T>) Vector(const Vector<U, 4>& v)
      : x(T(v.x)), y(T(v.y)), z(T(v.z)), w(T(v.w)) {}

  constexpr T& operator[](int i) { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
  constexpr const T& operator[](int i) const { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
};

using vec2 = Vector<float, 2>;
using vec3 = Vector<float, 3>;
using vec4 = Vector<float, 4>;
using ivec2 = Vector<int, 2>;

template <class V>
concept AnyVector = V::components >
1;

// How many components a value has: 1 for a lone number.
template <class V>
inline constexpr int components_of = 1;
template <AnyVector V>
inline constexpr int components_of<V> = V::components;

template <class... Args>
inline constexpr int most_components = std::max({components_of<Args>...});

// Arguments that fit together: vectors of one size, and numbers that stand for every component.
template <class... Args>
concept VectorArguments = (AnyVector<Args> || ...) &&
                          ((components_of<Args> == 1 ||
                            components_of<Args> == most_components<Args...>)&&...);

// Component I of a vector, or the number itself. A literal such as 0.5 counts as a float, as in GLSL.
template <int I, class V>
constexpr decltype(auto) component(const V& v) {
  if constexpr (std::is_same_v<V, double>) {
    return static_cast<float>(v);
  } else if constexpr (!AnyVector<V>) {
    return (v);
  } else if constexpr (I == 0) {
    return (v.x);
  } else if constexpr (I == 1) {
    return (v.y);
  } else if constexpr (I == 2) {
    return (v.z);
  } else {
    return (v.w);
  }
}

// The vector of f applied to the x components, to the y components, and so on.
template <class F, class... Args>
constexpr auto componentwise(F f, const Args&... args) {
  constexpr int n = most_components<Args...>;
  using Result = Vector<std::decay_t<decltype(f(component<0>(args)...))>, n>;
  if constexpr (n == 2) {
    return Result(f(component<0>(args)...), f(component<1>(args)...));
  } else if constexpr (n == 3) {
    return Result(f(component<0>(args)...), f(component<1>(args)...), f(component<2>(args)...));
  } else {
    return Result(f(component<0>(args)...), f(component<1>(args)...), f(component<2>(args)...),
                  f(component<3>(args)...));
  }
}

#define KILN_VECTOR_OPERATOR(op)                                                     \
  template <class A, class B>                                                        \
  requires VectorArguments<A, B>                                                     \
  constexpr auto operator op(const A& a, const B& b) {                               \
    return componentwise([](const auto& x, const auto& y) { return x op y; }, a, b); \
  }                                                                                  \
  template <class T, int N, class B>                                                 \
  constexpr Vector<T, N>& operator op##=(Vector<T, N>& a, const B& b) {              \
    return a = a op b;                                                               \
  }
KILN_VECTOR_OPERATOR(+)
KILN_VECTOR_OPERATOR(-)
KILN_VECTOR_OPERATOR(*)
KILN_VECTOR_OPERATOR(/)
#undef KILN_VECTOR_OPERATOR

template <class T, int N>
constexpr Vector<T, N> operator-(const Vector<T, N>& v) {
  return componentwise([](const T& x) { return -x; }, v);
}

template <class T, class U, int N>
constexpr auto operator==(const Vector<T, N>& a, const Vector<U, N>& b) {
  auto same = a.x == b.x;
  for (int i = 1; i < N; ++i) same = same && a[i] == b[i];
  return same;
}
template <class T, class U, int N>
constexpr auto operator!=(const Vector<T, N>& a, const Vector<U, N>& b) {
  return !(a == b);
}

// a·b + c. Plain floats round twice, which every CPU does quickly; Float has an overload that fuses.
constexpr float multiply_add(float a, float b, float c) { return a * b + c; }

template <class T, class U, int N>
constexpr auto dot(const Vector<T, N>& a, const Vector<U, N>& b) {
  auto sum = multiply_add(a.y, b.y, a.x * b.x);
  if constexpr (N > 2) sum = multiply_add(a.z, b.z, sum);
  if constexpr (N > 3) sum = multiply_add(a.w, b.w, sum);
  return sum;
}

template <class T, class U>
constexpr auto cross(const Vector<T, 3>& a, const Vector<U, 3>& b) {
  return a.yzx() * b.zxy() - a.zxy() * b.yzx();
}

template <class T, int N>
T length(const Vector<T, N>& v) {
  using std::sqrt;
  return sqrt(dot(v, v));
}

// The zero vector stays zero, where GLSL gives NaN.
template <class T, int N>
Vector<T, N> normalize(const Vector<T, N>& v) {
  using std::max;
  return v * (1.0f / max(length(v), T(1e-30f)));
}

}  // namespace kiln
