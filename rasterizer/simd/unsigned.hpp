// UInt: an unsigned 32-bit number for each pixel, and the shifts whose count differs from pixel to pixel.
#pragma once

#include "rasterizer/simd/lanes.hpp"

namespace kiln::glsl {

// Arithmetic wraps around, so most of it is Int's on the same bits.
struct UInt {
  Int bits;

  UInt() = default;
  template <std::integral T>
  requires Number<T> UInt(T all) : bits(all) {}
  explicit UInt(const Int& same_bits) : bits(same_bits) {}
  explicit UInt(const Mask& one_where_true) : bits(select(one_where_true, Int(1), 0)) {}
  // Rounds towards zero. NaN gives 0, and a value out of range the nearest float that fits.
  explicit UInt(const Float& value) {
    const Mask is_large = value >= 0x1p31f;
    bits = select(is_large, Int(value - 0x1p31f) | INT32_MIN, max(Int(value), 0));
    bits = select(is_large, bits & ~0xff, bits);  // Floats from 2^31 on are multiples of 256.
  }

  explicit operator Int() const { return bits; }
  // Each half converts exactly, so the sum is rounded once.
  explicit operator Float() const {
    return Float(shift_right_unsigned(bits, 16)) * 65536 + Float(bits & 0xffff);
  }

  // clang-format off
#define KILN_AS_INT(op)                                                                    \
  friend UInt operator op(const UInt& a, const UInt& b) { return UInt(a.bits op b.bits); } \
  friend UInt& operator op##=(UInt& a, const UInt& b) { return a = a op b; }
  KILN_AS_INT(+) KILN_AS_INT(-) KILN_AS_INT(*) KILN_AS_INT(&) KILN_AS_INT(|) KILN_AS_INT(^)
#undef KILN_AS_INT
  friend UInt operator~(const UInt& a) { return UInt(~a.bits); }
  friend UInt operator-(const UInt& a) { return UInt(-a.bits); }

  friend Mask operator==(const UInt& a, const UInt& b) { return a.bits == b.bits; }
  friend Mask operator!=(const UInt& a, const UInt& b) { return a.bits != b.bits; }
  // Flipping the top bit puts unsigned numbers in the order of signed ones.
  friend Mask operator<(const UInt& a, const UInt& b) { return (a.bits ^ INT32_MIN) < (b.bits ^ INT32_MIN); }
  friend Mask operator>(const UInt& a, const UInt& b) { return b < a; }
  friend Mask operator<=(const UInt& a, const UInt& b) { return !(b < a); }
  friend Mask operator>=(const UInt& a, const UInt& b) { return !(a < b); }
  friend UInt min(const UInt& a, const UInt& b) { return UInt(select(a < b, a.bits, b.bits)); }
  friend UInt max(const UInt& a, const UInt& b) { return UInt(select(a < b, b.bits, a.bits)); }

  friend UInt operator<<(const UInt& a, int count) { return UInt(a.bits << count); }
  friend UInt operator>>(const UInt& a, int count) { return UInt(shift_right_unsigned(a.bits, count)); }
  // clang-format on
};

template <std::same_as<UInt> U>
UInt select(const Mask& condition, const U& yes, const std::type_identity_t<U>& no) {
  return UInt(select(condition, yes.bits, no.bits));
}

template <class T>
concept WholeLanes = std::same_as<T, Int> || std::same_as<T, UInt>;
template <class T>
concept Whole = WholeLanes<T> ||(std::integral<T>&& Number<T>);

// A shift has the type of its left side, as in GLSL. Counts are taken modulo 32.
template <Whole T>
using Shifted = std::conditional_t<std::same_as<T, UInt> || std::is_unsigned_v<T>, UInt, Int>;

namespace detail {

// clang-format off
KILN_LANE_OP Int shift_left(const Int& a, const Int& counts) {
  const simd::UnsignedTag tag;
  KILN_PARTWISE(Int, hn::BitCast(simd::IntTag(), hn::Shl(hn::BitCast(tag, a.part[p]), hn::BitCast(tag, counts.part[p]))));
}
template <class Tag>
KILN_LANE_OP Int shift_right(Tag tag, const Int& a, const Int& counts) {
  KILN_PARTWISE(Int, hn::BitCast(simd::IntTag(), hn::Shr(hn::BitCast(tag, a.part[p]), hn::BitCast(tag, counts.part[p]))));
}
// clang-format on

}  // namespace detail

template <Whole T, WholeLanes Counts>
Shifted<T> operator<<(const T& a, const Counts& counts) {
  return Shifted<T>(detail::shift_left(Int(a), Int(counts) & 31));
}
template <Whole T, WholeLanes Counts>
Shifted<T> operator>>(const T& a, const Counts& counts) {
  using Tag = std::conditional_t<std::same_as<Shifted<T>, UInt>, simd::UnsignedTag, simd::IntTag>;
  return Shifted<T>(detail::shift_right(Tag(), Int(a), Int(counts) & 31));
}

}  // namespace kiln::glsl
