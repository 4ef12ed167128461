#include "rasterizer/core/math.hpp"

#include <cmath>
#include <random>

#include "tests/support/catch.hpp"

namespace {

// The worst error against the C library's long double function, relative to the value or to 1.
template <class Ours, class Reference>
double worst_error(double low, double high, Ours ours, Reference reference) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> range(low, high);
  long double worst = 0;
  for (int i = 0; i < 20000; ++i) {
    const double x = range(random);
    const long double expected = reference(x);
    const long double error = std::abs(ours(x) - expected) / std::max(1.0L, std::abs(expected));
    if (!(error <= worst)) worst = error;
  }
  return static_cast<double>(worst);
}

}  // namespace

TEST_CASE("scalar functions meet their error bound") {
  namespace math = kiln::math;
  CHECK(worst_error(-1e6, 1e6, math::sin, sinl) < 1e-14);
  CHECK(worst_error(-10, 10, math::cos, cosl) < 1e-14);
  CHECK(worst_error(-1.5, 1.5, math::tan, tanl) < 1e-14);
  CHECK(worst_error(-1, 1, math::asin, asinl) < 1e-14);
  CHECK(worst_error(-1, 1, math::acos, acosl) < 1e-14);
  CHECK(worst_error(-60, 60, math::exp2, exp2l) < 1e-14);
  CHECK(worst_error(0, 100, math::log2, log2l) < 1e-14);
  const auto power = [](double x) { return math::pow(x, 2.4); };
  CHECK(worst_error(0, 10, power, [](double x) { return powl(x, 2.4); }) < 1e-14);
  const auto angle = [](double y) { return math::atan2(y, -0.7); };
  CHECK(worst_error(-9, 9, angle, [](double y) { return atan2l(y, -0.7); }) < 1e-14);
}

TEST_CASE("quarter turns are exact") {
  CHECK(kiln::math::cos_degrees(90) == 0);
  CHECK(kiln::math::sin_degrees(-450) == -1);
  CHECK(kiln::math::cos_degrees(180) == -1);
  CHECK(kiln::math::sin_degrees(30) == Approx(0.5).epsilon(1e-15));
}
