// In a shader, sin(2.0 * time) or std::pow(x, y) on plain numbers would reach the C library, whose results
// differ between machines. Every effect module has these private definitions instead.
#include <numbers>

#include "rasterizer/core/math.hpp"

namespace math = kiln::math;

#define KILN_UNARY(name, expression)                      \
  extern "C" double name(double x) { return expression; } \
  extern "C" float name##f(float x) { return static_cast<float>(name(x)); }

#define KILN_BINARY(name)                                                 \
  extern "C" double name(double a, double b) { return math::name(a, b); } \
  extern "C" float name##f(float a, float b) { return static_cast<float>(math::name(a, b)); }

KILN_UNARY(sin, math::sin(x))
KILN_UNARY(cos, math::cos(x))
KILN_UNARY(tan, math::tan(x))
KILN_UNARY(asin, math::asin(x))
KILN_UNARY(acos, math::acos(x))
KILN_UNARY(atan, math::atan2(x, 1))
KILN_UNARY(exp2, math::exp2(x))
KILN_UNARY(exp, math::exp2(x* std::numbers::log2e))
KILN_UNARY(log2, math::log2(x))
KILN_UNARY(log, math::log2(x) * std::numbers::ln2)
KILN_UNARY(log10, log(x) * std::numbers::log10e)
KILN_UNARY(sinh, (exp(x) - exp(-x)) / 2)
KILN_UNARY(cosh, (exp(x) + exp(-x)) / 2)
KILN_UNARY(tanh, 1 - 2 / (exp(2 * x) + 1))
KILN_BINARY(atan2)
KILN_BINARY(pow)

// Compilers turn a sine and a cosine of one angle into these.
extern "C" void sincos(double x, double* sine, double* cosine) {
  *sine = sin(x);
  *cosine = cos(x);
}
extern "C" void sincosf(float x, float* sine, float* cosine) {
  *sine = sinf(x);
  *cosine = cosf(x);
}
