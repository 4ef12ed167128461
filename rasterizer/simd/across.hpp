// Operations that see lanes one by one or move values between them. For kiln's own code: a shader that used
// them could tell which pixels are shaded together.
//
// The lanes are a 4×4 block of pixels, a 2×2 quad at a time:
//    0  1   4  5
//    2  3   6  7
//    8  9  12 13
//   10 11  14 15
#pragma once

#include <bit>
#include <cstring>

#include "rasterizer/simd/lanes.hpp"

namespace kiln::simd {

using glsl::Float;
using glsl::Int;
using glsl::Mask;

// clang-format off
KILN_LANE_OP Int bits(const Float& a) { KILN_PARTWISE(Int, hn::BitCast(IntTag(), a.part[p])); }
KILN_LANE_OP Float from_bits(const Int& a) { KILN_PARTWISE(Float, hn::BitCast(FloatTag(), a.part[p])); }

KILN_LANE_OP Float load(const float* values) { KILN_PARTWISE(Float, hn::LoadU(FloatTag(), &values[p * part_lanes])); }
KILN_LANE_OP Int load(const std::int32_t* values) { KILN_PARTWISE(Int, hn::LoadU(IntTag(), &values[p * part_lanes])); }
KILN_LANE_OP void store(const Float& a, float* values) { KILN_EACH_PART(hn::StoreU(a.part[p], FloatTag(), &values[p * part_lanes])) }
KILN_LANE_OP void store(const Int& a, std::int32_t* values) { KILN_EACH_PART(hn::StoreU(a.part[p], IntTag(), &values[p * part_lanes])) }

KILN_LANE_OP float first_lane(const Float& a) { return hn::GetLane(a.part[0]); }
KILN_LANE_OP std::int32_t first_lane(const Int& a) { return hn::GetLane(a.part[0]); }

// Each pixel's neighbour in its quad.
KILN_LANE_OP Float swap_columns(const Float& a) { KILN_PARTWISE(Float, hn::Shuffle2301(a.part[p])); }
KILN_LANE_OP Float swap_rows(const Float& a) { KILN_PARTWISE(Float, hn::Shuffle1032(a.part[p])); }
// One pixel of each quad, in all four of its lanes.
template <int Pixel>
KILN_LANE_OP Float quad_pixel(const Float& a) { KILN_PARTWISE(Float, hn::Broadcast<Pixel>(a.part[p])); }
// clang-format on

// Reading lanes back from memory is quicker than the chain of extractions that compilers prefer.
template <class T>
[[gnu::always_inline]] inline void keep_in_memory(T& values) {
  asm("" : "+m"(values));
}

// Lanes as an array, for code that takes them one at a time.
template <class T>
struct alignas(64) LaneArray {
  T values[lanes];

  template <class V>
  KILN_LANE_OP explicit LaneArray(const V& a) {
    store(a, values);
    keep_in_memory(values);
  }
  T operator[](int lane) const { return values[lane]; }
};
LaneArray(const Float&)->LaneArray<float>;
LaneArray(const Int&)->LaneArray<std::int32_t>;

KILN_LANE_OP bool any_lane(const Mask& mask) {
  auto merged = mask.part[0];
  KILN_EACH_PART(if (p > 0) merged = hn::Or(merged, mask.part[p]))
  return !hn::AllFalse(FloatTag(), merged);
}

KILN_LANE_OP bool all_lanes(const Mask& mask) {
  auto merged = mask.part[0];
  KILN_EACH_PART(if (p > 0) merged = hn::And(merged, mask.part[p]))
  return hn::AllTrue(FloatTag(), merged);
}

// Bit i is lane i.
KILN_LANE_OP unsigned lane_bits(const Mask& mask) {
  unsigned all = 0;
  using PartBits = std::conditional_t<(part_lanes > 8), std::uint16_t, std::uint8_t>;
  KILN_EACH_PART(PartBits words[8] = {};
                 hn::StoreMaskBits(FloatTag(), mask.part[p], reinterpret_cast<std::uint8_t*>(words));
                 all |= unsigned{words[0]} << (p * part_lanes))
  return all;
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_bit(std::uint64_t set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

KILN_LANE_OP Int max_in_quad(const Int& a) {
  const Int pairs = max(a, bits(swap_columns(from_bits(a))));
  return max(pairs, bits(swap_rows(from_bits(pairs))));
}

KILN_LANE_OP std::int32_t max_of_lanes(const Int& a) {
  auto merged = a.part[0];
  KILN_EACH_PART(if (p > 0) merged = hn::Max(merged, a.part[p]))
  return hn::GetLane(hn::MaxOfLanes(IntTag(), merged));
}

// For values that are not NaN.
KILN_LANE_OP float min_of_lanes(const Float& a) {
  auto merged = a.part[0];
  KILN_EACH_PART(if (p > 0) merged = hn::Min(merged, a.part[p]))
  return hn::GetLane(hn::MinOfLanes(FloatTag(), merged));
}

inline constexpr std::int32_t lane_numbers[lanes] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
inline constexpr std::int32_t lane_columns[lanes] = {0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3};
inline constexpr std::int32_t lane_rows[lanes] = {0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3};

// The nearest whole number, ties to even, for |a| ≤ 2^22: adding 1.5·2^23 leaves it in the low bits.
KILN_LANE_OP Int round_small(const Float& a) { return bits(a + 0x1.8p23f) - 0x4b400000; }

// Int(a) without the checks, for values that are known to fit.
KILN_LANE_OP Int truncate_in_range(const Float& a) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128
  // Highway's conversion adds four instructions to saturate.
  using Words = std::int32_t __attribute__((vector_size(sizeof(float) * part_lanes)));
  using Raw = decltype(Int().part[0].raw);
  KILN_PARTWISE(Int, {Raw(__builtin_convertvector(a.part[p].raw, Words))});
#else
  KILN_PARTWISE(Int, hn::ConvertTo(IntTag(), a.part[p]));
#endif
}

// Treats each lane as two 16-bit values and moves both from `a` towards `b` by weight/32768.
KILN_LANE_OP Int mix_halves(const Int& a, const Int& b, const Int& weights) {
  const hn::ScalableTag<std::int16_t> halves;
  Int result;
  KILN_EACH_PART(const auto from = hn::BitCast(halves, a.part[p]);
                 const auto distance = hn::Sub(hn::BitCast(halves, b.part[p]), from);
                 const auto step = hn::MulFixedPoint15(distance, hn::BitCast(halves, weights.part[p]));
                 result.part[p] = hn::BitCast(IntTag(), hn::Add(from, step)))
  return result;
}

}  // namespace kiln::simd
