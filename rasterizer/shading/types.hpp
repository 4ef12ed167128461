// Capitalised types hold one value per pixel. Lower-case ones hold one value for all pixels.
#pragma once

#include "rasterizer/core/color.hpp"
#include "rasterizer/simd/across.hpp"
#include "rasterizer/simd/unsigned.hpp"

namespace kiln::glsl {

using Vec2 = Vector<Float, 2>;
using Vec3 = Vector<Float, 3>;
using Vec4 = Vector<Float, 4>;
using IVec2 = Vector<Int, 2>;
using IVec3 = Vector<Int, 3>;
using IVec4 = Vector<Int, 4>;
using UVec2 = Vector<UInt, 2>;
using UVec3 = Vector<UInt, 3>;
using UVec4 = Vector<UInt, 4>;
using BVec2 = Vector<Mask, 2>;
using BVec3 = Vector<Mask, 3>;
using BVec4 = Vector<Mask, 4>;

using kiln::Color;
using kiln::ivec2;
using kiln::vec2;
using kiln::vec3;
using kiln::vec4;
using ivec3 = Vector<int, 3>;
using ivec4 = Vector<int, 4>;
using uint = unsigned;
using uvec2 = Vector<uint, 2>;
using uvec3 = Vector<uint, 3>;
using uvec4 = Vector<uint, 4>;

inline constexpr float pi = 3.14159265358979323846f;
inline constexpr float tau = 2 * pi;

template <class... Args>
concept PlainNumbers = (std::is_arithmetic_v<Args> && ...);

}  // namespace kiln::glsl

// Makes a function of Floats work on each component of vectors too.
#define KILN_FOR_VECTORS(name)                                                  \
  template <class... Args>                                                      \
  requires VectorArguments<Args...>                                             \
  auto name(const Args&... args) {                                              \
    return componentwise([](const auto&... x) { return name(x...); }, args...); \
  }

// The same, and on plain numbers, for which it returns a plain float with the very same bits.
#define KILN_FOR_ALL_TYPES(name)                                                     \
  template <class... Args>                                                           \
  requires PlainNumbers<Args...>                                                     \
  float name(const Args&... args) { return simd::first_lane(name(Float(args)...)); } \
  KILN_FOR_VECTORS(name)
