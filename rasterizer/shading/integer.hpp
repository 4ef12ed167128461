// GLSL's operators and functions for whole numbers, beyond those that are one instruction.
#pragma once

#include "rasterizer/shading/common.hpp"

namespace kiln::glsl {
namespace detail {

// Rounds towards zero. Dividing by zero gives 0. No instruction set divides integers, so this is slow.
template <class Word>
Int divide(const Int& a, const Int& b) {
  const simd::LaneArray divisors(b);
  simd::LaneArray values(a);
  for (int i = 0; i < simd::lanes; ++i) {
    const std::int64_t value = Word(values[i]), divisor = Word(divisors[i]);
    values.values[i] = divisor == 0 ? 0 : static_cast<std::int32_t>(value / divisor);
  }
  return simd::load(values.values);
}

template <class T>
inline constexpr bool has_whole_components = Whole<T>;
template <class T, int N>
inline constexpr bool has_whole_components<Vector<T, N>> = Whole<T>;

}  // namespace detail

inline Int operator/(const Int& a, const Int& b) { return detail::divide<std::int32_t>(a, b); }
inline Int operator%(const Int& a, const Int& b) { return a - a / b * b; }
inline UInt operator/(const UInt& a, const UInt& b) {
  return UInt(detail::divide<std::uint32_t>(a.bits, b.bits));
}
inline UInt operator%(const UInt& a, const UInt& b) { return a - a / b * b; }

#define KILN_ASSIGNMENT(op)             \
  template <WholeLanes A, Whole B>      \
  A& operator op##=(A& a, const B& b) { \
    return a = a op b;                  \
  }
KILN_ASSIGNMENT(/)
KILN_ASSIGNMENT(%)
KILN_ASSIGNMENT(<<)
KILN_ASSIGNMENT(>>)
#undef KILN_ASSIGNMENT

template <class... Args>
concept WholeVectors = VectorArguments<Args...> &&(detail::has_whole_components<Args>&&...);

#define KILN_WHOLE_OPERATOR(op)                                                      \
  template <class A, class B>                                                        \
  requires WholeVectors<A, B>                                                        \
  auto operator op(const A& a, const B& b) {                                         \
    return componentwise([](const auto& x, const auto& y) { return x op y; }, a, b); \
  }                                                                                  \
  template <Whole T, int N, class B>                                                 \
  Vector<T, N>& operator op##=(Vector<T, N>& a, const B& b) {                        \
    return a = a op b;                                                               \
  }
KILN_WHOLE_OPERATOR(%)
KILN_WHOLE_OPERATOR(&)
KILN_WHOLE_OPERATOR(|)
KILN_WHOLE_OPERATOR(^)
KILN_WHOLE_OPERATOR(<<)
KILN_WHOLE_OPERATOR(>>)
#undef KILN_WHOLE_OPERATOR

template <Whole T, int N>
Vector<T, N> operator~(const Vector<T, N>& v) {
  return componentwise([](const T& x) { return ~x; }, v);
}

inline UInt clamp(const UInt& x, const UInt& low, const UInt& high) { return min(max(x, low), high); }
inline uint min(uint a, uint b) { return std::min(a, b); }
inline uint max(uint a, uint b) { return std::max(a, b); }
inline uint clamp(uint x, uint low, uint high) { return min(max(x, low), high); }

inline UInt floatBitsToUint(const Float& x) { return UInt(floatBitsToInt(x)); }
inline Float uintBitsToFloat(const UInt& x) { return intBitsToFloat(x.bits); }
KILN_FOR_VECTORS(floatBitsToUint)
KILN_FOR_VECTORS(uintBitsToFloat)

}  // namespace kiln::glsl
