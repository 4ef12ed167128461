// A tile is 16×16 blocks, and a block is 4×4 pixels, one in each lane.
#pragma once

#include "rasterizer/stages/stages.hpp"

namespace kiln::stages {

inline constexpr int block_size = 4;
inline constexpr int blocks_across = tile_size / block_size;
inline constexpr int tile_blocks = blocks_across * blocks_across;
static_assert(blocks_across == lanes, "a row of blocks is tested with one block in each lane");

// The part of a tile that is inside the image.
struct TileArea {
  int left, top, width, height;

  TileArea(const Frame& frame, int tile)
      : left(tile % frame.tile_columns * tile_size),
        top(tile / frame.tile_columns * tile_size),
        width(std::min(tile_size, frame.width - left)),
        height(std::min(tile_size, frame.height - top)) {}

  int left_of(int block) const { return left + (block & (blocks_across - 1)) * block_size; }
  int top_of(int block) const { return top + int(unsigned(block) / blocks_across) * block_size; }

  template <class Visit>
  void for_each_block(Visit visit) const {
    for (int row = 0; row * block_size < height; ++row) {
      for (int column = 0; column * block_size < width; ++column) visit(row * blocks_across + column);
    }
  }
};

// Some of a tile's blocks: a bit for each column, in each row.
struct BlockSet {
  std::uint16_t rows[blocks_across] = {};

  void add(int block) { rows[block / blocks_across] |= 1 << block % blocks_across; }
  bool has(int block) const { return (rows[block / blocks_across] >> block % blocks_across & 1) != 0; }
  bool empty() const { return *this == BlockSet(); }
  bool operator==(const BlockSet&) const = default;

  template <class Visit>
  void for_each(Visit visit) const {
    for (int row = 0; row < blocks_across; ++row) {
      simd::for_each_bit(rows[row], [&](int column) { visit(row * blocks_across + column); });
    }
  }
};

// A mask for each sample of a block's pixels.
template <int Samples>
struct SampleMask {
  Mask at[Samples];

  Mask any_sample() const {
    if constexpr (Samples == 1) return at[0];
    if constexpr (Samples == 4) return at[0] || at[1] || at[2] || at[3];
  }
  Mask every_sample() const {
    if constexpr (Samples == 1) return at[0];
    if constexpr (Samples == 4) return at[0] && at[1] && at[2] && at[3];
  }
  bool empty() const { return !simd::any_lane(any_sample()); }
};

}  // namespace kiln::stages
