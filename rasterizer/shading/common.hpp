// GLSL's common and relational functions. Where GLSL leaves a result undefined, the comment defines it.
#pragma once

#include "rasterizer/shading/types.hpp"

namespace kiln::glsl {

inline Float radians(const Float& degrees) { return degrees * (pi / 180); }
inline Float degrees(const Float& radians) { return radians * (180 / pi); }
inline Float inversesqrt(const Float& x) { return 1 / sqrt(x); }

inline Float sign(const Float& x) { return select(x > 0, 1, select(x < 0, -1, 0)); }
inline Float ceil(const Float& x) { return -floor(-x); }
inline Float trunc(const Float& x) { return select(x < 0, ceil(x), floor(x)); }
inline Float round(const Float& x) { return roundEven(x); }
inline Float fract(const Float& x) { return x - floor(x); }
inline Float mod(const Float& x, const Float& y) { return x - y * floor(x / y); }
// The fraction of x, with its sign. The rest goes to `whole`.
template <class T>
T modf(const T& x, T& whole);

// NaN gives `low`.
inline Float clamp(const Float& x, const Float& low, const Float& high) { return min(max(x, low), high); }
inline Float saturate(const Float& x) { return clamp(x, 0, 1); }

// Exactly `a` at 0 and exactly `b` at 1.
inline Float mix(const Float& a, const Float& b, const Float& t) { return fma(t, b, fma(-t, a, a)); }
inline Float mix(const Float& a, const Float& b, const Mask& take_b) { return select(take_b, b, a); }
inline Float step(const Float& edge, const Float& x) { return select(x < edge, 0, 1); }

// Edges in falling order give a falling curve. Equal edges give a step that is 0 on the edge.
inline Float smoothstep(const Float& edge0, const Float& edge1, const Float& x) {
  const Float t = saturate((x - edge0) / (edge1 - edge0));
  return t * t * fma(t, -2, 3);
}

inline Mask isnan(const Float& x) { return x != x; }
inline Mask isinf(const Float& x) { return abs(x) == INFINITY; }
// CPUs disagree on the bits of NaN, so every NaN gives 0x7fc00000.
inline Int floatBitsToInt(const Float& x) { return select(isnan(x), Int(0x7fc00000), simd::bits(x)); }
inline Float intBitsToFloat(const Int& x) { return simd::from_bits(x); }

inline Int abs(const Int& x) { return max(x, -x); }
inline Int sign(const Int& x) { return min(max(x, -1), 1); }
inline Int clamp(const Int& x, const Int& low, const Int& high) { return min(max(x, low), high); }
inline int min(int a, int b) { return std::min(a, b); }
inline int max(int a, int b) { return std::max(a, b); }
inline int clamp(int x, int low, int high) { return min(max(x, low), high); }

KILN_FOR_ALL_TYPES(radians)
KILN_FOR_ALL_TYPES(degrees)
KILN_FOR_ALL_TYPES(sqrt)
KILN_FOR_ALL_TYPES(inversesqrt)
KILN_FOR_ALL_TYPES(abs)
KILN_FOR_ALL_TYPES(sign)
KILN_FOR_ALL_TYPES(floor)
KILN_FOR_ALL_TYPES(ceil)
KILN_FOR_ALL_TYPES(trunc)
KILN_FOR_ALL_TYPES(round)
KILN_FOR_ALL_TYPES(roundEven)
KILN_FOR_ALL_TYPES(fract)
KILN_FOR_ALL_TYPES(mod)
KILN_FOR_ALL_TYPES(min)
KILN_FOR_ALL_TYPES(max)
KILN_FOR_ALL_TYPES(clamp)
KILN_FOR_ALL_TYPES(saturate)
KILN_FOR_ALL_TYPES(mix)
KILN_FOR_ALL_TYPES(step)
KILN_FOR_ALL_TYPES(smoothstep)
KILN_FOR_ALL_TYPES(fma)
KILN_FOR_VECTORS(select)
KILN_FOR_VECTORS(isnan)
KILN_FOR_VECTORS(isinf)
KILN_FOR_VECTORS(floatBitsToInt)
KILN_FOR_VECTORS(intBitsToFloat)

template <class T>
T modf(const T& x, T& whole) {
  const T value = x;
  whole = trunc(value);
  return value - whole;
}

#define KILN_RELATION(name, op)                                                      \
  template <AnyVector A, AnyVector B>                                                \
  auto name(const A& a, const B& b) {                                                \
    return componentwise([](const auto& x, const auto& y) { return x op y; }, a, b); \
  }
KILN_RELATION(lessThan, <)
KILN_RELATION(lessThanEqual, <=)
KILN_RELATION(greaterThan, >)
KILN_RELATION(greaterThanEqual, >=)
KILN_RELATION(equal, ==)
KILN_RELATION(notEqual, !=)
#undef KILN_RELATION

// `not` is a keyword in C++; write !v.
template <class T, int N>
Vector<T, N> operator!(const Vector<T, N>& v) {
  return componentwise([](const T& x) { return !x; }, v);
}
template <class T, int N>
T all(const Vector<T, N>& v) {
  return v == Vector<T, N>(T(true));
}
template <class T, int N>
T any(const Vector<T, N>& v) {
  return !all(!v);
}

}  // namespace kiln::glsl
