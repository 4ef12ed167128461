// Each function shrinks its argument to a small range and sums a Taylor series there.
#include "rasterizer/core/math.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace kiln::math {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

// sin(x + quarters·π/2) for |x| ≤ π/4.
double sine_after_quarters(double x, double quarters) {
  if (!std::isfinite(quarters)) return not_a_number;
  const int quadrant = static_cast<int>(quarters - 4 * std::floor(quarters / 4));
  const bool is_cosine = quadrant % 2 == 1;
  double sum = 1;
  for (int n = is_cosine ? 18 : 19; n > 1; n -= 2) sum = 1 - sum * (x * x / (n * (n - 1)));
  const double value = is_cosine ? sum : x * sum;
  return quadrant < 2 ? value : 0 - value;
}

double shifted_sine(double radians, int extra_quarters) {
  // π/2 in two parts. The first has 33 bits, so multiplying it by a quarter count below 2^20 is exact.
  constexpr double high = 1.57079632673412561417, low = 6.07710050650619224932e-11;
  if (std::abs(radians) > 1e9) radians = std::fmod(radians, 2 * pi);
  const double quarters = std::round(radians * (2 / pi));
  return sine_after_quarters(radians - quarters * high - quarters * low, quarters + extra_quarters);
}

double shifted_sine_degrees(double degrees, int extra_quarters) {
  degrees = std::fmod(degrees, 360);
  const double quarters = std::round(degrees / 90);
  return sine_after_quarters((degrees - 90 * quarters) * (pi / 180), quarters + extra_quarters);
}

// x + s·x³/3 + s²·x⁵/5 + ... for |x| ≤ 0.2: atan when s is −1, atanh when it is 1.
double odd_series(double x, double s) {
  double sum = 0;
  for (int n = 23; n > 0; n -= 2) sum = 1.0 / n + s * x * x * sum;
  return x * sum;
}

double atan_up_to_one(double x) {
  for (int halvings = 0; halvings < 2; ++halvings) x /= 1 + std::sqrt(1 + x * x);
  return 4 * odd_series(x, -1);
}

}  // namespace

double sin(double radians) { return shifted_sine(radians, 0); }
double cos(double radians) { return shifted_sine(radians, 1); }
double tan(double radians) { return sin(radians) / cos(radians); }
double sin_degrees(double degrees) { return shifted_sine_degrees(degrees, 0); }
double cos_degrees(double degrees) { return shifted_sine_degrees(degrees, 1); }
double asin(double x) { return atan2(x, std::sqrt((1 - x) * (1 + x))); }
double acos(double x) { return atan2(std::sqrt((1 - x) * (1 + x)), x); }

double atan2(double y, double x) {
  const double rise = std::abs(y), run = std::abs(x);
  if (rise == 0 && run == 0) return 0;
  double angle = rise <= run ? atan_up_to_one(rise / run) : pi / 2 - atan_up_to_one(run / rise);
  if (x < 0) angle = pi - angle;
  return y < 0 ? -angle : angle;
}

double exp2(double x) {
  if (std::isnan(x)) return x;
  if (std::abs(x) > 1100) return x > 0 ? infinity : 0;
  const double whole = std::round(x);
  const double rest = (x - whole) * std::numbers::ln2;
  double sum = 1;
  for (int n = 14; n > 0; --n) sum = 1 + sum * (rest / n);
  return std::ldexp(sum, static_cast<int>(whole));
}

double log2(double x) {
  if (x == 0) return -infinity;
  if (!(x > 0)) return not_a_number;
  if (x == infinity) return x;
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  return exponent + 2 * std::numbers::log2e * odd_series((mantissa - 1) / (mantissa + 1), 1);
}

double pow(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (base < 0 && exponent == std::floor(exponent)) {
    return (std::fmod(exponent, 2) == 0 ? 1 : -1) * exp2(exponent * log2(-base));
  }
  return exp2(exponent * log2(base));
}

}  // namespace kiln::math
