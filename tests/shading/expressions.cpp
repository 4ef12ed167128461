#include "tests/shading/expressions.hpp"

#include <kiln/effect.hpp>

#include "rasterizer/stages/resolve.hpp"

using namespace kiln::glsl;

// These are not effects, so no checker has written this.
bool detail::has_nested_exits() { return true; }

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

// builtins_test.cpp has these two in plain C++.
Float nested_exits(const Float& a, const Float& b) {
  Float sum = 0;
  for (Loop outer{5, sum}; outer.next();) {
    if (When when{a > outer.step(), sum}) {
      for (Loop inner{4, sum}; inner.next();) {
        inner.break_if(b < inner.step());
        if (When deep{sum > 9}) outer.break_if(b > 2);
        sum += 1;
      }
      outer.break_if(b < 0);
    }
    sum += 0.25f;
  }
  return sum;
}

Float through_structs(const Float& a, const Float& b) {
  struct Part {
    Mask seen;
    Float values[2];
  };
  struct Whole {
    Int count;
    Part part;
    Mat2 turn;
  };
  Whole whole = select(a > b, Whole{1, {true, {a, b}}, Mat2(3)}, Whole{});
  for (Loop loop{4, whole}; loop.next();) {
    loop.break_if(Float(whole.count) > a);
    whole.count += 1;
    if (When when{b > 1, whole.part.values}) whole.part.values[1] += 2;
  }
  return Float(whole.count) + 8 * Float(whole.part.seen) + whole.part.values[1] + 16 * whole.turn[1].y;
}

// Unsigned numbers travel as the bits of floats.
UInt word(const Float& bits) { return UInt(kiln::simd::bits(bits)); }
Float mixed(const UInt& value) { return Float((value ^ value >> 16) & 0xffff) + 65536 * Float(value >> 24); }

UInt pcg3d(UVec3 v) {
  v = v * 1664525u + 1013904223u;
  v.x += v.y * v.z;
  v ^= v >> 16u;
  v = (v << v.yzx()) | ~v % uvec3(7, 11, 13);
  return v.x - v.y + v.z;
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
      EXPRESSION(nested_exits(a, b)), EXPRESSION(through_structs(a, b)), EXPRESSION(word(a)), EXPRESSION(UInt(a)),
      EXPRESSION(word(a) < word(b)), EXPRESSION(mixed(word(a) / (word(b) >> word(c)))), EXPRESSION(mixed(word(a) >> word(b))),
      EXPRESSION(mixed(UInt(Int(word(a)) >> word(b)))), EXPRESSION(mixed(clamp(word(a), word(b), word(c)))),
      EXPRESSION(mixed(pcg3d(UVec3(word(a), word(b), word(c))))), EXPRESSION(uintBitsToFloat(floatBitsToUint(Vec2(a, b)) ^ 0x80000000u).y),
      EXPRESSION(a + smoothstep(0, 2, 0.5f)), EXPRESSION(dFdx(a)), EXPRESSION(dFdy(a)), EXPRESSION(fwidth(a))};
  // clang-format on
  static const kiln::Expressions expressions{all};
  return &expressions;
}
