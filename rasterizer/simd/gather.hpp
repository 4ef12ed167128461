// Loads from a different address in each lane. Hardware gathers fetch one word a lane and are slow; these
// fetch four neighbouring words with plain loads and then transpose.
#pragma once

#include "rasterizer/simd/across.hpp"

namespace kiln::simd {

struct FourWords {
  Int word[4];
};

// How many different addresses the lanes have.
enum class Spread { one = 1, per_quad = 4, per_lane = 16 };

namespace detail {

// A vector whose 128-bit blocks come from address(first), address(first + step), and so on.
template <class Tag, class Address>
[[gnu::always_inline]] inline hn::Vec<Tag> load_blocks(Tag tag, const Address& address, int first, int step) {
  constexpr int blocks = static_cast<int>(hn::MaxLanes(Tag())) / 4;
  if constexpr (blocks == 1) {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    return hn::BitCast(tag, hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(address(first))));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks(half, address, first + step * blocks / 2, step),
                       load_blocks(half, address, first, step));
  }
}

}  // namespace detail

// Transposes the 4×4 words in each 128-bit block.
KILN_LANE_OP FourWords transpose(const FourWords& in) {
  const IntTag words;
  const hn::ScalableTag<std::uint64_t> pairs;
  FourWords out;
  KILN_EACH_PART(for (int half = 0; half < 2; ++half) {
    const auto zip = [&](const Int& a, const Int& b) {
      return hn::BitCast(pairs, half == 0 ? hn::InterleaveLower(words, a.part[p], b.part[p])
                                          : hn::InterleaveUpper(words, a.part[p], b.part[p]));
    };
    const auto front = zip(in.word[0], in.word[1]), back = zip(in.word[2], in.word[3]);
    out.word[2 * half].part[p] = hn::BitCast(words, hn::InterleaveLower(pairs, front, back));
    out.word[2 * half + 1].part[p] = hn::BitCast(words, hn::InterleaveUpper(pairs, front, back));
  })
  return out;
}

// One lane's four words in each quad.
template <class Address>
KILN_LANE_OP Int load_quads(const Address& address, int lane_in_quad) {
  KILN_PARTWISE(Int, detail::load_blocks(IntTag(), address, p * part_lanes + lane_in_quad, 4));
}

// The 16 bytes at address(lane), for each lane.
// With a smaller spread only the first lane of each group is asked.
template <Spread spread = Spread::per_lane, class Address>
KILN_LANE_OP FourWords load_four(const Address& address) {
  if constexpr (spread == Spread::one) {
    const auto word = [bytes = reinterpret_cast<const char*>(address(0))](std::size_t i) {
      float value = 0;
      std::memcpy(&value, bytes + i * sizeof value, sizeof value);
      return bits(value);
    };
    return {{word(0), word(1), word(2), word(3)}};
  } else if constexpr (spread == Spread::per_quad) {
    const Float all = from_bits(load_quads(address, 0));
    return {{bits(quad_pixel<0>(all)), bits(quad_pixel<1>(all)), bits(quad_pixel<2>(all)),
             bits(quad_pixel<3>(all))}};
  } else {
    return transpose(
        {{load_quads(address, 0), load_quads(address, 1), load_quads(address, 2), load_quads(address, 3)}});
  }
}

// Asks for the cache line `bytes` past an address, which need not be valid.
inline void prefetch(const void* address, std::ptrdiff_t bytes = 0) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave its array.
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + bytes));
}

// The reverse of load_four: each lane's four words side by side in memory.
class LaneRecords {
 public:
  KILN_LANE_OP LaneRecords(const Int& a, const Int& b, const Int& c, const Int& d) {
    const FourWords rows = transpose({{a, b, c, d}});
    for (int i = 0; i < 4; ++i) store(rows.word[i], words_[i]);
  }
  const std::int32_t* operator[](int lane) const { return &words_[lane & 3][lane & ~3]; }

 private:
  alignas(64) std::int32_t words_[4][lanes];
};

// Writes the lanes as four rows of four words, `stride` bytes apart.
KILN_LANE_OP void store_rows(const Int& block, void* first_row, std::size_t stride) {
  const hn::Full128<std::uint8_t> bytes;
  const hn::Full128<std::uint64_t> pairs;
  const LaneArray words(block);
  const auto quad = [&](std::size_t i) {
    return hn::BitCast(pairs, hn::Load(bytes, reinterpret_cast<const std::uint8_t*>(&words.values[4 * i])));
  };
  auto* row = static_cast<std::uint8_t*>(first_row);
  for (std::size_t half = 0; half < 2; ++half, row += 2 * stride) {
    const auto left = quad(2 * half), right = quad(2 * half + 1);
    hn::StoreU(hn::BitCast(bytes, hn::InterleaveLower(pairs, left, right)), bytes, row);
    hn::StoreU(hn::BitCast(bytes, hn::InterleaveUpper(pairs, left, right)), bytes, row + stride);
  }
}

// table[index] for indices below Size, which is 8 or 16. The table must have sixteen entries.
template <int Size = 16, class T>
KILN_LANE_OP auto look_up(const T (&table)[lanes], const Int& index) {
  using Result = decltype(load(table));
  const hn::ScalableTag<T> tag;
  const auto from_register = [&](const T* entries, const Int& place) {
    KILN_PARTWISE(Result,
                  hn::TableLookupLanes(hn::LoadU(tag, entries), hn::IndicesFromVec(tag, place.part[p])));
  };
  if constexpr (part_lanes >= Size) {
    return from_register(table, index);
  } else if constexpr (part_lanes == 8) {
    // Two permutes in place of a gather, which QEMU 7 emulates wrongly for AVX2.
    const Int place = index & (part_lanes - 1);
    return select(index < part_lanes, from_register(table, place), from_register(table + part_lanes, place));
  } else {
    KILN_PARTWISE(Result, hn::GatherIndex(tag, table, index.part[p]));
  }
}

}  // namespace kiln::simd
