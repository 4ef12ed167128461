#include <bit>
#include <cmath>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "tests/shading/expressions.hpp"
#include "tests/support/catch.hpp"

namespace {

using Values = std::vector<float>;
constexpr float not_a_number = NAN, infinity = INFINITY;

Values evaluate(const std::string& text, Values a, Values b = {}, Values c = {},
                kiln::Isa isa = kiln::supported_isas().front()) {
  const std::size_t count = a.size(), padded = (count + 15) / 16 * 16;
  Values out(padded);
  for (Values* values : {&a, &b, &c}) values->resize(padded);
  for (const kiln::Expression& expression : kiln::test_expressions({isa})->all) {
    if (expression.text != text) continue;
    expression.evaluate(a.data(), b.data(), c.data(), out.data(), padded);
    out.resize(count);
    return out;
  }
  throw std::invalid_argument("no expression " + text);
}

Values uniform(float low, float high, unsigned seed, std::size_t count = 50000) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<float> range(low, high);
  Values values(count);
  for (float& value : values) value = range(random);
  return values;
}

bool same(float a, float b) {
  return (std::isnan(a) && std::isnan(b)) ||
         std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
}

double srgb(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

}  // namespace

TEST_CASE("built-in functions meet the error bounds in docs/shaders.md") {
  struct Bound {
    const char* text;
    std::function<double(double, double)> reference;
    float low, high;
    double limit;
    bool relative = false;  // Otherwise the error is taken against 1, or against the value if that is larger.
  };
#define OF(expression) [](double a, [[maybe_unused]] double b) { return expression; }
  const Bound bounds[] = {
      {"sin(a)", OF(std::sin(a)), -10, 10, 2e-7},
      {"sin(a)", OF(std::sin(a)), -1000, 1000, 2e-7},
      {"cos(a)", OF(std::cos(a)), -1000, 1000, 2e-7},
      {"sin(a)", OF(std::sin(a)), -1e5, 1e5, 1e-4},
      {"tan(a)", OF(std::tan(a)), -1.5, 1.5, 4e-7},
      {"asin(a)", OF(std::asin(a)), -1, 1, 4e-7},
      {"acos(a)", OF(std::acos(a)), -1, 1, 4e-7},
      {"atan(a)", OF(std::atan(a)), -30, 30, 4e-7},
      {"atan(a, b)", OF(std::atan2(a, b)), -8, 8, 4e-7},
      {"exp2(a)", OF(std::exp2(a)), -125, 127, 2e-7, true},
      {"exp(a)", OF(std::exp(a)), -10, 10, 1e-6, true},
      {"log2(a)", OF(std::log2(a)), 1e-6f, 4, 3e-7, true},
      {"log(a)", OF(std::log(a)), 1e-3f, 1e30f, 3e-7, true},
      {"pow(a, b)", OF(std::pow(a, b)), 0.05f, 4, 3e-6, true},
      {"sinh(a)", OF(std::sinh(a)), -10, 10, 1e-6},
      {"cosh(a)", OF(std::cosh(a)), -10, 10, 1e-6},
      {"tanh(a)", OF(std::tanh(a)), -100, 100, 1e-6},
      {"asinh(a)", OF(std::asinh(a)), -10, 10, 1e-6},
      {"acosh(a)", OF(std::acosh(a)), 1, 10, 1e-6},
      {"atanh(a)", OF(std::atanh(a)), -0.99f, 0.99f, 1e-6},
      {"sqrt(a)", OF(std::sqrt(a)), 0, 100, 6e-8, true},
      {"inversesqrt(a)", OF(1 / std::sqrt(a)), 1e-3f, 100, 2e-7, true},
  };
#undef OF
  for (const Bound& bound : bounds) {
    const Values a = uniform(bound.low, bound.high, 1), b = uniform(bound.low, bound.high, 2);
    const Values results = evaluate(bound.text, a, b);
    double worst = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const double expected = bound.reference(a[i], b[i]);
      const double error =
          std::abs(results[i] - expected) / std::max(std::abs(expected), bound.relative ? 1e-40 : 1);
      if (!(error <= worst)) worst = error;
    }
    INFO(bound.text << " up to " << bound.high);
    CHECK(worst <= bound.limit);
  }
}

TEST_CASE("built-in functions have GLSL's meanings, and defined results where GLSL has none") {
  struct Row {
    const char* text;
    float expected, a, b = 0, c = 0;
  };
  const Row rows[] = {
      {"mod(a, b)", 0.75f, -0.25f, 1},
      {"fract(a)", 0.75f, -0.25f},
      {"smoothstep(a, b, c)", 0.84375f, 1, 0, 0.25f},
      {"smoothstep(a, b, c)", 0, 1, 1, 1},
      {"smoothstep(a, b, c)", 1, 1, 1, 2},
      {"step(a, b)", 1, 2, 2},
      {"mix(a, b, c)", 0.1f, 1e8f, 0.1f, 1},
      {"round(a)", 2, 2.5f},
      {"ceil(a)", -1, -1.5f},
      {"trunc(a)", -1, -1.9f},
      {"sign(a)", 0, -0.0f},
      {"radians(a)", 3.14159265f, 180},
      {"min(a, b)", 3, not_a_number, 3},
      {"max(a, b)", not_a_number, 3, not_a_number},
      {"clamp(a, b, c)", 1, not_a_number, 1, 2},
      {"a != b", 1, not_a_number, not_a_number},
      {"Int(a)", 0, not_a_number},
      {"Int(a)", -0x1p31f, -infinity},
      {"Int(a) / Int(b)", -2, -7, 3},
      {"Int(a) / Int(b)", 0, 7, 0},
      {"Int(a) % Int(b)", -1, -7, 3},
      {"pow(a, b)", 0, 0, 2},
      {"pow(a, b)", 1, 0, 0},
      {"pow(a, b)", not_a_number, -2, 0.5f},
      {"exp2(a)", 1024, 10},
      {"exp2(a)", infinity, 200},
      {"log2(a)", -infinity, 0},
      {"sin(a)", not_a_number, infinity},
      {"acos(a)", 0, 1.0001f},
      {"atan(a, b)", 0, 0, 0},
      {"fma(a, b, c)", 0x1p-24f, 1 + 0x1p-12f, 1 + 0x1p-12f, -1 - 0x1p-11f},
      {"a * b + c", 0, 1 + 0x1p-12f, 1 + 0x1p-12f, -1 - 0x1p-11f},
      {"a / b", 0x1p-140f, 0x1p-100f, 0x1p40f},
      {"length(Vec3(a, b, c))", 7, 2, 3, 6},
      {"normalize(Vec2(a, b)).y", 0.8f, 3, 4},
      {"normalize(Vec2(a, b)).y", 0, 0, 0},
      {"distance(Vec2(a, b), vec2(1, 1))", 5, 4, 5},
      {"cross(Vec3(a, b, c), vec3(0, 1, 0)).z", 1, 1},
      {"reflect(Vec2(a, b), vec2(0, 1)).y", 2, 1, -2},
      {"refract(Vec2(a, b), vec2(0, 1), c).x", 0.3f, 0.6f, -0.8f, 0.5f},
      {"refract(Vec2(a, b), vec2(0, 1), c).x", 0, 0.8f, -0.6f, 1.5f},
      {"faceforward(Vec3(1), Vec3(a), Vec3(b)).x", -1, 1, 1},
      {"Vec4(a, b, c, 7).wzy().bgr().x", 2, 1, 2, 3},
      {"mix(vec3(0, 2, 4), Vec3(a), b).z", 5, 8, 0.25f},
      {"any(lessThan(Vec2(a, b), vec2(0, 0)))", 1, 1, -1},
      {"(mat2(1, 2, 3, 4) * Vec2(a, b)).x", 31, 1, 10},
      {"(Vec2(a, b) * mat2(1, 2, 3, 4)).x", 21, 1, 10},
      {"determinant(shear(a, b))", 14, 1, 2},
      {"(inverse(shear(a, b)) * shear(a, b) * vec3(1, 2, 3)).y", 2, 1.5f, 1},
      {"outerProduct(Vec2(a, b), vec2(3, 5))[1].x", 10, 2, 7},
      {"a + smoothstep(0, 2, 0.5f)", 1.15625f, 1},
  };
  for (const Row& row : rows) {
    const float result = evaluate(row.text, {row.a}, {row.b}, {row.c})[0];
    INFO(row.text << " of " << row.a << ", " << row.b << ", " << row.c << " gave " << result);
    CHECK(same(result, row.expected));
  }
}

TEST_CASE("every instruction set gives the same bits, for strange numbers too") {
  const Values special = {0,        -0.0f,     1,     -1,     0.5f, -0.5f, 2.5f,         0.49999997f,
                          infinity, -infinity, 1e38f, 1e-42f, 3e9f, -3e9f, not_a_number, -not_a_number};
  Values a = uniform(-20, 20, 3, 2048), b = uniform(-20, 20, 4, 2048), c = uniform(-2, 2, 5, 2048);
  std::mt19937 random(6);
  for (std::size_t i = 0; i < 4096; ++i) {
    a.insert(a.end(), {special[i % 16], std::bit_cast<float>(std::uint32_t(random()))});
    b.insert(b.end(), {special[i / 16 % 16], std::bit_cast<float>(std::uint32_t(random()))});
    c.insert(c.end(), {special[i / 256], std::bit_cast<float>(std::uint32_t(random()))});
  }
  for (const kiln::Expression& expression : kiln::test_expressions({})->all) {
    const Values portable = evaluate(expression.text, a, b, c, kiln::Isa::portable);
    for (const kiln::Isa isa : kiln::supported_isas()) {
      if (isa == kiln::Isa::portable) continue;
      const Values results = evaluate(expression.text, a, b, c, isa);
      const std::size_t i =
          std::mismatch(results.begin(), results.end(), portable.begin(), same).first - results.begin();
      INFO(expression.text << " on " << kiln::isa_name(isa) << " of " << a[i % a.size()] << ", "
                           << b[i % a.size()]);
      CHECK(i == results.size());
    }
  }
}

TEST_CASE("each lane leaves a loop and takes a branch by itself") {
  const Values starts = {1, 2, 3, 6, 7, 27, 97, 0};
  CHECK(evaluate("collatz_steps(a)", starts) == Values{0, 1, 7, 8, 16, 111, 118, 0});
}

TEST_CASE("nested blocks and structs do what plain C++ does for one pixel") {
  const auto nested_exits = [](float a, float b) {
    float sum = 0;
    for (int outer = 0; outer < 5; ++outer) {
      if (a > float(outer)) {
        for (int inner = 0; inner < 4 && b >= float(inner); ++inner) {
          if (sum > 9 && b > 2) return sum;
          sum += 1;
        }
        if (b < 0) break;
      }
      sum += 0.25f;
    }
    return sum;
  };
  const auto through_structs = [](float a, float b) {
    float count = a > b ? 1 : 0, value = a > b ? b : 0;
    for (int step = 0; step < 4 && count <= a; ++step) {
      count += 1;
      if (b > 1) value += 2;
    }
    return count + (a > b ? 8.f : 0.f) + value + (a > b ? 48.f : 0.f);
  };
  const Values a = uniform(-1, 6, 9, 512), b = uniform(-1, 5, 10, 512);
  Values expected(a.size());
  std::transform(a.begin(), a.end(), b.begin(), expected.begin(), nested_exits);
  CHECK(evaluate("nested_exits(a, b)", a, b) == expected);
  std::transform(a.begin(), a.end(), b.begin(), expected.begin(), through_structs);
  CHECK(evaluate("through_structs(a, b)", a, b) == expected);
}

TEST_CASE("UInt does what std::uint32_t does") {
  using U = std::uint32_t;
  static constexpr auto mixed = [](U v) { return float((v ^ v >> 16) & 0xffff) + 65536 * float(v >> 24); };
  const auto pcg3d = [](U x, U y, U z) {
    for (U* v : {&x, &y, &z}) *v = *v * 1664525 + 1013904223;
    x += y * z;
    for (U* v : {&x, &y, &z}) *v ^= *v >> 16;
    return mixed((x << y % 32 | ~x % 7) - (y << z % 32 | ~y % 11) + (z << x % 32 | ~z % 13));
  };
  const std::pair<const char*, std::function<float(U, U, U)>> references[] = {
      {"word(a)", [](U a, U, U) { return float(a); }},
      {"word(a) < word(b)", [](U a, U b, U) { return a < b ? 1.f : 0.f; }},
      {"mixed(word(a) / (word(b) >> word(c)))",
       [](U a, U b, U c) { return mixed(b >> c % 32 ? a / (b >> c % 32) : 0); }},
      {"mixed(word(a) >> word(b))", [](U a, U b, U) { return mixed(a >> b % 32); }},
      {"mixed(UInt(Int(word(a)) >> word(b)))", [](U a, U b, U) { return mixed(std::int32_t(a) >> b % 32); }},
      {"mixed(clamp(word(a), word(b), word(c)))",
       [](U a, U b, U c) { return mixed(std::min(std::max(a, b), c)); }},
      {"mixed(pcg3d(UVec3(word(a), word(b), word(c))))", pcg3d}};
  std::mt19937 random(11);
  Values a(1024), b(1024), c(1024), expected(1024);
  for (Values* values : {&a, &b, &c}) {
    for (float& value : *values) value = std::bit_cast<float>(U(random()));
  }
  for (const auto& [text, reference] : references) {
    INFO(text);
    for (std::size_t i = 0; i < a.size(); ++i)
      expected[i] = reference(std::bit_cast<U>(a[i]), std::bit_cast<U>(b[i]), std::bit_cast<U>(c[i]));
    CHECK(evaluate(text, a, b, c) == expected);
  }
  CHECK(evaluate("UInt(a)", {2.9f, -1, not_a_number, 0x1p31f, 3e9f, 0x1p32f, infinity}) ==
        Values{2, 0, 0, 0x1p31f, 3e9f, 0x1.fffffep31f, 0x1.fffffep31f});
  CHECK(evaluate("uintBitsToFloat(floatBitsToUint(Vec2(a, b)) ^ 0x80000000u).y", {1}, {2.5f}) ==
        Values{-2.5f});
}

TEST_CASE("derivatives are differences within a quad, with y upwards") {
  const Values quad = {1, 4, 10, 20};  // The upper row, then the lower.
  CHECK(evaluate("dFdx(a)", quad) == Values{3, 3, 10, 10});
  CHECK(evaluate("dFdy(a)", quad) == Values{-9, -16, -9, -16});
  CHECK(evaluate("fwidth(a)", quad) == Values{12, 19, 19, 26});
}

TEST_CASE("the sRGB encoder rounds the true curve, to within 0.003 of a step") {
  Values linear = uniform(0, 1, 7);
  for (const float dark : uniform(0, 0.02f, 8)) linear.push_back(dark);
  linear.insert(linear.end(), {0, 1});
  const Values bytes = evaluate("srgb_byte(saturate(a))", linear);
  double worst = 0;
  for (std::size_t i = 0; i < linear.size(); ++i)
    worst = std::max(worst, std::abs(bytes[i] - 255 * srgb(linear[i])));
  CHECK(worst <= 0.503);
  CHECK(evaluate("srgb_byte(saturate(a))", {0.5f})[0] == 188);
}
