// GLSL's trigonometric and exponential functions, built from exactly rounded operations alone.
// The polynomials interpolate at Chebyshev nodes. docs/shaders.md gives the error bounds.
#pragma once

#include "rasterizer/shading/common.hpp"

namespace kiln::glsl {
namespace detail {

// c0 + c1·x + c2·x² + ...
template <class... Rest>
Float polynomial(const Float& x, float c0, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return c0;
  } else {
    return fma(polynomial(x, rest...), x, c0);
  }
}

// sin(x − half_turns·π) for a difference within ±π/2, negated where `whole` is odd.
inline Float reduced_sine(const Float& x, const Float& half_turns, const Float& whole) {
  constexpr float pi_rest = -0x1.777a5cp-24f;  // What the float `pi` lacks.
  // The clamp only matters for huge angles, where it keeps the result within ±1.
  const Float r = max(-pi / 2, min(pi / 2, fma(half_turns, -pi_rest, fma(half_turns, -pi, x))));
  const Float odd_part = polynomial(r * r, -0.16666666f, 0.00833324211f, -0.000198227374f, 2.63475156e-06f);
  const Float sine = max(-1, min(1, fma(r * r * r, odd_part, r)));
  return simd::from_bits(simd::bits(sine) ^ (simd::round_small(whole) << 31));
}

}  // namespace detail

inline Float sin(const Float& x) {
  const Float whole = roundEven(x * (1 / pi));
  return detail::reduced_sine(x, whole, whole);
}

inline Float cos(const Float& x) {
  const Float whole = roundEven(fma(x, 1 / pi, 0.5f));
  return detail::reduced_sine(x, whole - 0.5f, whole);
}

inline Float tan(const Float& x) { return sin(x) / cos(x); }

// The angle of the point (x, y), from −π to π. The origin gives 0.
inline Float atan(const Float& y, const Float& x) {
  const Mask steep = abs(y) > abs(x);
  const Float t = select(y == 0, 0, select(steep, abs(x), abs(y)) / select(steep, abs(y), abs(x)));
  const Float odd_part = detail::polynomial(t * t, -0.333333231f, 0.199986807f, -0.142570404f, 0.108657381f,
                                            -0.0800963126f, 0.0489136706f, -0.0200263189f, 0.00386662577f);
  Float angle = fma(t * t * t, odd_part, t);
  angle = select(steep, pi / 2 - angle, angle);
  angle = select(x < 0, pi - angle, angle);
  return select(y < 0, -angle, angle);
}
inline Float atan(const Float& slope) { return atan(slope, 1); }

// Beyond ±1 these hold their end values, so a dot product that rounding pushed past 1 does no harm.
inline Float asin(const Float& x) { return atan(x, sqrt(max(0, (1 - x) * (1 + x)))); }
inline Float acos(const Float& x) { return atan(sqrt(max(0, (1 - x) * (1 + x))), x); }

// 0 below −126.5 and infinity from 127.5.
inline Float exp2(const Float& x) {
  const Float held = max(-127, min(128, x));
  const Float whole = roundEven(held);
  const Float scale = simd::from_bits((simd::round_small(whole) + 127) << 23);
  return scale * detail::polynomial(held - whole, 1, 0.693147188f, 0.240226508f, 0.0555035709f,
                                    0.00961808139f, 0.00133908753f, 0.00015453632f);
}

// Numbers below 2^−126 count as 0.
inline Float log2(const Float& x) {
  // Split into 2^exponent · m with m between √½ and √2,
  // where log m = 2 atanh((m − 1)/(m + 1)) converges fast.
  const Int exponent = (simd::bits(x) - 0x3f3504f3) >> 23;
  const Float m = simd::from_bits(simd::bits(x) - (exponent << 23));
  const Float t = (m - 1) / (m + 1);
  const Float series = detail::polynomial(t * t, 2.88539008f, 0.961798841f, 0.576714951f, 0.43172408f);
  const Float small = select(x >= 0, -INFINITY, NAN);
  return select(x >= 0x1p-126f, select(x < INFINITY, fma(t, series, Float(exponent)), x), small);
}

inline Float exp(const Float& x) { return exp2(x * 1.44269504f); }
inline Float log(const Float& x) { return log2(x) * 0.693147181f; }

// A negative base gives NaN, as on GPUs. Exponents 0 and 1 are exact for any base.
inline Float pow(const Float& base, const Float& exponent) {
  return select(exponent == 0, 1, select(exponent == 1, base, exp2(exponent * log2(base))));
}

inline Float sinh(const Float& x) { return 0.5f * (exp(x) - exp(-x)); }
inline Float cosh(const Float& x) { return 0.5f * (exp(x) + exp(-x)); }
inline Float tanh(const Float& x) { return 1 - 2 / (exp(2 * x) + 1); }
inline Float asinh(const Float& x) { return sign(x) * log(abs(x) + sqrt(fma(x, x, 1))); }
inline Float acosh(const Float& x) { return log(x + sqrt((x - 1) * (x + 1))); }
inline Float atanh(const Float& x) { return 0.5f * log((1 + x) / (1 - x)); }

KILN_FOR_ALL_TYPES(sin)
KILN_FOR_ALL_TYPES(cos)
KILN_FOR_ALL_TYPES(tan)
KILN_FOR_ALL_TYPES(asin)
KILN_FOR_ALL_TYPES(acos)
KILN_FOR_ALL_TYPES(atan)
KILN_FOR_ALL_TYPES(exp)
KILN_FOR_ALL_TYPES(exp2)
KILN_FOR_ALL_TYPES(log)
KILN_FOR_ALL_TYPES(log2)
KILN_FOR_ALL_TYPES(pow)
KILN_FOR_ALL_TYPES(sinh)
KILN_FOR_ALL_TYPES(cosh)
KILN_FOR_ALL_TYPES(tanh)
KILN_FOR_ALL_TYPES(asinh)
KILN_FOR_ALL_TYPES(acosh)
KILN_FOR_ALL_TYPES(atanh)

}  // namespace kiln::glsl
