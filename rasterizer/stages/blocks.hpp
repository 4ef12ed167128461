// A tile is 16×16 blocks, and a block is 4×4 pixels, one in each lane.
#pragma once

#include "rasterizer/stages/stages.hpp"

namespace kiln::stages {

inline constexpr int block_size = 4;
inline constexpr int blocks_across = tile_size / block_size;
inline constexpr int tile_blocks = blocks_across * blocks_across;
static_assert(blocks_across == lanes, "a row of blocks is tested with one block in each lane");

// A block's first pixel, from the tile's.
inline int block_x(int block) { return (block & (blocks_across - 1)) * block_size; }
inline int block_y(int block) { return int(unsigned(block) / blocks_across) * block_size; }

// The part of a tile that is inside the image.
struct TileArea {
  int left, top, width, height;

  TileArea(const PassState& pass, int tile)
      : left(tile % pass.tile_columns * tile_size),
        top(tile / pass.tile_columns * tile_size),
        width(std::min(tile_size, pass.width - left)),
        height(std::min(tile_size, pass.height - top)) {}

  int left_of(int block) const { return left + block_x(block); }
  int top_of(int block) const { return top + block_y(block); }

  template <class Visit>
  void for_each_block(Visit visit) const {
    for (int row = 0; row * block_size < height; ++row) {
      for (int column = 0; column * block_size < width; ++column) visit(row * blocks_across + column);
    }
  }
};

// Some of a tile's blocks, a bit for each.
struct BlockSet {
  std::uint64_t words[tile_blocks / 64] = {};

  void add(int block) { words[block >> 6] |= std::uint64_t{1} << (block & 63); }
  bool has(int block) const { return (words[block >> 6] >> (block & 63) & 1) != 0; }
  void add_row(int row, const Mask& columns) {
    words[row >> 2] |= std::uint64_t{simd::lane_bits(columns)} << (blocks_across * (row & 3));
  }
  void remove(const BlockSet& other) {
    for (int i = 0; i < tile_blocks / 64; ++i) words[i] &= ~other.words[i];
  }
  bool meets(const BlockSet& other) const {
    std::uint64_t shared = 0;
    for (int i = 0; i < tile_blocks / 64; ++i) shared |= words[i] & other.words[i];
    return shared != 0;
  }
  bool reaches_row(int row) const { return (words[row >> 2] >> (blocks_across * (row & 3)) & 0xffff) != 0; }
  bool empty() const { return (words[0] | words[1] | words[2] | words[3]) == 0; }

  template <class Visit>
  void for_each(Visit visit) const {
    for (int word = 0; word < tile_blocks / 64; ++word) {
      simd::for_each_bit(words[word], [&](int bit) { visit(64 * word + bit); });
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
