// Scalar functions that give the same bits on every machine, which the C library's do not.
// Anything that can reach a pixel uses these. sqrt, floor, fmod and the like are exact everywhere already.
// Each is within 1e-14 of the true value, relative to it or to 1 if that is larger (angles up to 1e6).
#pragma once

namespace kiln::math {

inline constexpr double pi = 3.14159265358979323846;

double sin(double radians);
double cos(double radians);
double tan(double radians);
double asin(double x);
double acos(double x);
double atan2(double y, double x);
double exp2(double x);
double log2(double x);
double pow(double base, double exponent);

// Exact at multiples of 90, so that a quarter turn leaves no rounding behind.
double sin_degrees(double degrees);
double cos_degrees(double degrees);

// Rounds towards zero, and gives `low` for NaN. What a plain cast makes of NaN depends on the processor.
constexpr int clamped_int(double x, int low, int high) {
  return x > low ? static_cast<int>(x < high ? x : high) : low;
}

}  // namespace kiln::math
