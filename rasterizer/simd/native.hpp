// How sixteen lanes map onto the machine's vectors: one for AVX-512, two for AVX2, four otherwise.
// The lane count is the same everywhere, so nothing above this folder depends on the instruction set.
#pragma once

#include <hwy/highway.h>

#include <cmath>
#include <cstdint>

namespace kiln::simd {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr int lanes = 16;

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::ScalableTag<std::int32_t>;
using UnsignedTag = hn::ScalableTag<std::uint32_t>;
inline constexpr int part_lanes = static_cast<int>(hn::MaxLanes(FloatTag()));
inline constexpr int parts = lanes / part_lanes;
static_assert(part_lanes >= 4, "compile this with kiln_add_effects(), which sets Highway's target");

}  // namespace kiln::simd

// Inlining sixteen scalar operations at every use would make the portable build enormous.
#if HWY_TARGET == HWY_EMU128
#define KILN_LANE_OP [[gnu::noinline]] inline
#define KILN_FLATTEN
#elif defined(__OPTIMIZE__)
#define KILN_LANE_OP [[gnu::always_inline]] inline
#define KILN_FLATTEN [[gnu::flatten]]
#else
#define KILN_LANE_OP inline
#define KILN_FLATTEN
#endif

// Runs a statement for each part `p`. Written out, because a loop keeps compilers from using registers.
// clang-format off
#define KILN_PART(index, ...) if constexpr ((index) < ::kiln::simd::parts) { constexpr int p = (index) % ::kiln::simd::parts; __VA_ARGS__; }
#define KILN_EACH_PART(...) KILN_PART(0, __VA_ARGS__) KILN_PART(1, __VA_ARGS__) KILN_PART(2, __VA_ARGS__) KILN_PART(3, __VA_ARGS__)
// The body of a function whose result is `expression` in each part `p`.
#define KILN_PARTWISE(Result, ...) Result result; KILN_EACH_PART(result.part[p] = __VA_ARGS__) return result
// clang-format on
