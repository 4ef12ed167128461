// Float, Int and Mask: one value for each pixel being shaded. Every operation here gives the same result on
// every instruction set; where CPUs disagree, the comment says what kiln does.
#pragma once

#include <concepts>
#include <type_traits>

#include "rasterizer/simd/native.hpp"

namespace kiln::glsl {

namespace hn = simd::hn;

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

struct Mask {
  hn::Mask<simd::FloatTag> part[simd::parts]{};

  Mask() = default;
  template <std::same_as<bool> T>
  KILN_LANE_OP Mask(T all) {
    KILN_EACH_PART(part[p] = hn::FirstN(simd::FloatTag(), all ? simd::part_lanes : 0))
  }

  template <class T = void>
  explicit operator bool() const {
    static_assert(
        !std::is_void_v<T>,
        "this condition differs from pixel to pixel, so `if`, `while` and `?:` cannot take it. Write "
        "select(condition, a, b), or if (When when{condition, variables...}) { ... }, or "
        "loop.break_if(condition) inside for (Loop loop{steps, variables...}; loop.next();)");
    return false;
  }
};

struct Int;

struct alignas(64) Float {
  hn::Vec<simd::FloatTag> part[simd::parts]{};

  Float() = default;
  template <Number T>
  KILN_LANE_OP Float(T all) {
    KILN_EACH_PART(part[p] = hn::Set(simd::FloatTag(), static_cast<float>(all)))
  }
  explicit Float(const Int& whole);
  explicit Float(const Mask& one_where_true);
};

// Arithmetic wraps around.
struct alignas(64) Int {
  hn::Vec<simd::IntTag> part[simd::parts]{};

  Int() = default;
  template <std::integral T>
  requires Number<T> KILN_LANE_OP Int(T all) {
    KILN_EACH_PART(part[p] = hn::Set(simd::IntTag(), static_cast<std::int32_t>(all)))
  }
  // Rounds towards zero. NaN gives 0, and a value out of range the nearest float that fits.
  explicit Int(const Float& value);
};

// clang-format off
// Highway's emulation does not fuse, loses the sign of zero when rounding, and in newer versions makes 1/0
// zero. There, such operations are done a lane at a time.
#if HWY_TARGET == HWY_EMU128
#define KILN_EXACT(vector, lane) Float result; KILN_EACH_PART(for (int i = 0; i < simd::part_lanes; ++i) KILN_LANE(result) = lane) return result
#else
#define KILN_EXACT(vector, lane) KILN_PARTWISE(Float, vector)
#endif
#define KILN_LANE(value) (value).part[p].raw[i]

#define KILN_BINARY(Type, op, ...)                                                                   \
  KILN_LANE_OP Type operator op(const Type& a, const Type& b) { KILN_PARTWISE(Type, __VA_ARGS__); }  \
  KILN_LANE_OP Type& operator op##=(Type& a, const Type& b) { return a = a op b; }
KILN_BINARY(Float, +, hn::Add(a.part[p], b.part[p]))
KILN_BINARY(Float, -, hn::Sub(a.part[p], b.part[p]))
KILN_BINARY(Float, *, hn::Mul(a.part[p], b.part[p]))
KILN_BINARY(Int, +, hn::Add(a.part[p], b.part[p]))
KILN_BINARY(Int, -, hn::Sub(a.part[p], b.part[p]))
KILN_BINARY(Int, *, hn::BitCast(simd::IntTag(), hn::Mul(hn::BitCast(simd::UnsignedTag(), a.part[p]),
                                                        hn::BitCast(simd::UnsignedTag(), b.part[p]))))
KILN_BINARY(Int, &, hn::And(a.part[p], b.part[p]))
KILN_BINARY(Int, |, hn::Or(a.part[p], b.part[p]))
KILN_BINARY(Int, ^, hn::Xor(a.part[p], b.part[p]))
#undef KILN_BINARY
KILN_LANE_OP Float operator/(const Float& a, const Float& b) { KILN_EXACT(hn::Div(a.part[p], b.part[p]), KILN_LANE(a) / KILN_LANE(b)); }
KILN_LANE_OP Float& operator/=(Float& a, const Float& b) { return a = a / b; }

KILN_LANE_OP Mask operator&&(const Mask& a, const Mask& b) { KILN_PARTWISE(Mask, hn::And(a.part[p], b.part[p])); }
KILN_LANE_OP Mask operator||(const Mask& a, const Mask& b) { KILN_PARTWISE(Mask, hn::Or(a.part[p], b.part[p])); }
template <std::same_as<bool> T> KILN_LANE_OP Mask operator&&(T a, const Mask& b) { return Mask(a) && b; }
template <std::same_as<bool> T> KILN_LANE_OP Mask operator&&(const Mask& a, T b) { return a && Mask(b); }
template <std::same_as<bool> T> KILN_LANE_OP Mask operator||(T a, const Mask& b) { return Mask(a) || b; }
template <std::same_as<bool> T> KILN_LANE_OP Mask operator||(const Mask& a, T b) { return a || Mask(b); }
KILN_LANE_OP Mask operator!=(const Mask& a, const Mask& b) { KILN_PARTWISE(Mask, hn::Xor(a.part[p], b.part[p])); }
KILN_LANE_OP Mask operator!(const Mask& a) { KILN_PARTWISE(Mask, hn::Not(a.part[p])); }
KILN_LANE_OP Mask operator==(const Mask& a, const Mask& b) { return !(a != b); }

KILN_LANE_OP Mask operator<(const Float& a, const Float& b) { KILN_PARTWISE(Mask, hn::Lt(a.part[p], b.part[p])); }
KILN_LANE_OP Mask operator<=(const Float& a, const Float& b) { KILN_PARTWISE(Mask, hn::Le(a.part[p], b.part[p])); }
KILN_LANE_OP Mask operator==(const Float& a, const Float& b) { KILN_PARTWISE(Mask, hn::Eq(a.part[p], b.part[p])); }
KILN_LANE_OP Mask operator>(const Float& a, const Float& b) { return b < a; }
KILN_LANE_OP Mask operator>=(const Float& a, const Float& b) { return b <= a; }
KILN_LANE_OP Mask operator!=(const Float& a, const Float& b) { return !(a == b); }

KILN_LANE_OP Mask operator<(const Int& a, const Int& b) { KILN_PARTWISE(Mask, hn::RebindMask(simd::FloatTag(), hn::Lt(a.part[p], b.part[p]))); }
KILN_LANE_OP Mask operator==(const Int& a, const Int& b) { KILN_PARTWISE(Mask, hn::RebindMask(simd::FloatTag(), hn::Eq(a.part[p], b.part[p]))); }
KILN_LANE_OP Mask operator>(const Int& a, const Int& b) { return b < a; }
KILN_LANE_OP Mask operator<=(const Int& a, const Int& b) { return !(b < a); }
KILN_LANE_OP Mask operator>=(const Int& a, const Int& b) { return !(a < b); }
KILN_LANE_OP Mask operator!=(const Int& a, const Int& b) { return !(a == b); }

// Shift counts are taken modulo 32. >> keeps the sign; shift_right_unsigned fills with zeros.
KILN_LANE_OP Int operator<<(const Int& a, int bits) { KILN_PARTWISE(Int, hn::ShiftLeftSame(a.part[p], bits & 31)); }
KILN_LANE_OP Int operator>>(const Int& a, int bits) { KILN_PARTWISE(Int, hn::ShiftRightSame(a.part[p], bits & 31)); }
KILN_LANE_OP Int shift_right_unsigned(const Int& a, int bits) {
  KILN_PARTWISE(Int, hn::BitCast(simd::IntTag(), hn::ShiftRightSame(hn::BitCast(simd::UnsignedTag(), a.part[p]), bits & 31)));
}
KILN_LANE_OP Int operator~(const Int& a) { return a ^ -1; }
KILN_LANE_OP Int operator-(const Int& a) { return 0 - a; }
KILN_LANE_OP Int min(const Int& a, const Int& b) { KILN_PARTWISE(Int, hn::Min(a.part[p], b.part[p])); }
KILN_LANE_OP Int max(const Int& a, const Int& b) { KILN_PARTWISE(Int, hn::Max(a.part[p], b.part[p])); }

KILN_LANE_OP Float operator-(const Float& a) { KILN_PARTWISE(Float, hn::Xor(a.part[p], hn::SignBit(simd::FloatTag()))); }
KILN_LANE_OP Float abs(const Float& a) { KILN_PARTWISE(Float, hn::AndNot(hn::SignBit(simd::FloatTag()), a.part[p])); }
KILN_LANE_OP Float sqrt(const Float& a) { KILN_EXACT(hn::Sqrt(a.part[p]), std::sqrt(KILN_LANE(a))); }

// `yes` where the condition holds and `no` elsewhere.
KILN_LANE_OP Float select(const Mask& condition, const Float& yes, const Float& no) {
  KILN_PARTWISE(Float, hn::IfThenElse(condition.part[p], yes.part[p], no.part[p]));
}
template <std::same_as<Int> I>
KILN_LANE_OP Int select(const Mask& condition, const I& yes, const std::type_identity_t<I>& no) {
  KILN_PARTWISE(Int, hn::IfThenElse(hn::RebindMask(simd::IntTag(), condition.part[p]), yes.part[p], no.part[p]));
}
KILN_LANE_OP Mask select(const Mask& condition, const Mask& yes, const Mask& no) { return (condition && yes) || (!condition && no); }

// If either argument is NaN, min and max return the second. That is what x86 does in one instruction.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128
KILN_LANE_OP Float min(const Float& a, const Float& b) { KILN_PARTWISE(Float, hn::Min(a.part[p], b.part[p])); }
KILN_LANE_OP Float max(const Float& a, const Float& b) { KILN_PARTWISE(Float, hn::Max(a.part[p], b.part[p])); }
#else
KILN_LANE_OP Float min(const Float& a, const Float& b) { return select(a < b, a, b); }
KILN_LANE_OP Float max(const Float& a, const Float& b) { return select(a > b, a, b); }
#endif

KILN_LANE_OP Float fma(const Float& a, const Float& b, const Float& c) { KILN_EXACT(hn::MulAdd(a.part[p], b.part[p], c.part[p]), std::fma(KILN_LANE(a), KILN_LANE(b), KILN_LANE(c))); }
KILN_LANE_OP Float floor(const Float& a) { KILN_EXACT(hn::Floor(a.part[p]), std::floor(KILN_LANE(a))); }
KILN_LANE_OP Float roundEven(const Float& a) { KILN_EXACT(hn::Round(a.part[p]), std::rint(KILN_LANE(a))); }
#undef KILN_EXACT
#undef KILN_LANE
KILN_LANE_OP Float multiply_add(const Float& a, const Float& b, const Float& c) { return fma(a, b, c); }
// clang-format on

KILN_LANE_OP Float::Float(const Int& whole){
    KILN_EACH_PART(part[p] = hn::ConvertTo(simd::FloatTag(), whole.part[p]))} KILN_LANE_OP
    Float::Float(const Mask& one_where_true)
    : Float(select(one_where_true, 1, 0)) {}
KILN_LANE_OP Int::Int(const Float& value) {
  const Float in_range = select(value == value, min(max(value, -0x1p31f), 0x1.fffffep30f), 0);
  KILN_EACH_PART(part[p] = hn::ConvertTo(simd::IntTag(), in_range.part[p]))
}

}  // namespace kiln::glsl
