#include "tests/shading/expressions.hpp"

#include <kiln/effect.hpp>

#include "rasterizer/stages/resolve.hpp"

using namespace kiln::glsl;

namespace {

// How many steps of n → n/2 or 3n + 1 lead to 1.
Float collatz_steps(Float n) {
  Float steps = 0;
  for (Loop loop{200, n, steps}; loop.next();) {
    loop.break_if(n <= 1);
    const Mask odd = mod(n, 2) == 1;
    if (When when{odd, n}) n = 3 * n + 1;
    if (When when{!odd, n}) n /= 2;
    steps += 1;
  }
  return steps;
}

Mat3 shear(const Float& a, const Float& b) { return {2, a, 0, b, 3, 1, 0, 1, 4}; }

}  // namespace

// clang-format off
#define EXPRESSION(...)                                                                             \
  {#__VA_ARGS__, [](const float* as, const float* bs, const float* cs, float* out, std::size_t count) { \
    for (std::size_t i = 0; i < count; i += kiln::simd::lanes) {                                        \
      using kiln::simd::load;                                                                           \
      [[maybe_unused]] const Float a = load(as + i), b = load(bs + i), c = load(cs + i);                \
      kiln::simd::store(Float(__VA_ARGS__), out + i);                                                   \
    }                                                                                                   \
  }}
// clang-format on

extern "C" const void* kiln_module_contents() {
  using kiln::stages::srgb_byte;
  // clang-format off
  static const kiln::Expression all[] = {
      EXPRESSION(sin(a)), EXPRESSION(cos(a)), EXPRESSION(tan(a)), EXPRESSION(asin(a)), EXPRESSION(acos(a)),
      EXPRESSION(atan(a)), EXPRESSION(atan(a, b)), EXPRESSION(exp2(a)), EXPRESSION(exp(a)), EXPRESSION(log2(a)),
      EXPRESSION(log(a)), EXPRESSION(pow(a, b)), EXPRESSION(sinh(a)), EXPRESSION(cosh(a)), EXPRESSION(tanh(a)),
      EXPRESSION(asinh(a)), EXPRESSION(acosh(a)), EXPRESSION(atanh(a)), EXPRESSION(sqrt(a)),
      EXPRESSION(inversesqrt(a)), EXPRESSION(fma(a, b, c)), EXPRESSION(a * b + c), EXPRESSION(a / b),
      EXPRESSION(floor(a)), EXPRESSION(ceil(a)), EXPRESSION(trunc(a)), EXPRESSION(round(a)), EXPRESSION(fract(a)),
      EXPRESSION(mod(a, b)), EXPRESSION(abs(a)), EXPRESSION(sign(a)), EXPRESSION(min(a, b)), EXPRESSION(max(a, b)),
      EXPRESSION(clamp(a, b, c)), EXPRESSION(mix(a, b, c)), EXPRESSION(step(a, b)), EXPRESSION(smoothstep(a, b, c)),
      EXPRESSION(radians(a)), EXPRESSION(a != b), EXPRESSION(isnan(a)), EXPRESSION(isinf(a)), EXPRESSION(Int(a)),
      EXPRESSION(Int(a) / Int(b)), EXPRESSION(Int(a) % Int(b)), EXPRESSION(Int(a) * Int(b) >> 3),
      EXPRESSION(floatBitsToInt(a / b) >> 16), EXPRESSION(srgb_byte(saturate(a))), EXPRESSION(collatz_steps(a)),
      EXPRESSION(length(Vec3(a, b, c))), EXPRESSION(normalize(Vec2(a, b)).y), EXPRESSION(distance(Vec2(a, b), vec2(1, 1))),
      EXPRESSION(cross(Vec3(a, b, c), vec3(0, 1, 0)).z), EXPRESSION(reflect(Vec2(a, b), vec2(0, 1)).y),
      EXPRESSION(refract(Vec2(a, b), vec2(0, 1), c).x), EXPRESSION(faceforward(Vec3(1), Vec3(a), Vec3(b)).x),
      EXPRESSION(Vec4(a, b, c, 7).wzy().bgr().x), EXPRESSION(mix(vec3(0, 2, 4), Vec3(a), b).z),
      EXPRESSION(any(lessThan(Vec2(a, b), vec2(0, 0)))), EXPRESSION((mat2(1, 2, 3, 4) * Vec2(a, b)).x),
      EXPRESSION((Vec2(a, b) * mat2(1, 2, 3, 4)).x), EXPRESSION(determinant(shear(a, b))),
      EXPRESSION((inverse(shear(a, b)) * shear(a, b) * vec3(1, 2, 3)).y), EXPRESSION(outerProduct(Vec2(a, b), vec2(3, 5))[1].x),
      EXPRESSION(a + smoothstep(0, 2, 0.5f)), EXPRESSION(dFdx(a)), EXPRESSION(dFdy(a)), EXPRESSION(fwidth(a))};
  // clang-format on
  static const kiln::Expressions expressions{all};
  return &expressions;
}
