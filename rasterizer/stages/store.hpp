// From a block's lanes to the pixels of a target.
#pragma once

#include "rasterizer/stages/blocks.hpp"

namespace kiln::stages {

// Copies a pixel from source(lane) for each lane that is inside the image.
template <class Pixel, class Source>
void store_lanes(const PassState& pass, const TileArea& tile, int block, Pixel* image, Source source) {
  for (int lane = 0; lane < lanes; ++lane) {
    const int x = tile.left_of(block) + simd::lane_columns[lane],
              y = tile.top_of(block) + simd::lane_rows[lane];
    if (x < pass.width && y < pass.height)
      std::memcpy(static_cast<void*>(image + std::ptrdiff_t{y} * pass.width + x), source(lane),
                  sizeof(Pixel));
  }
}

// For pixels of one word.
template <class Pixel>
void store_block(const PassState& pass, const TileArea& tile, int block, const Int& values, Pixel* image) {
  static_assert(sizeof(Pixel) == sizeof(std::int32_t));
  const int left = tile.left_of(block), top = tile.top_of(block);
  if (left + block_size <= pass.width && top + block_size <= pass.height) [[likely]] {
    simd::store_rows(values, image + std::ptrdiff_t{top} * pass.width + left, pass.width * sizeof(Pixel));
    return;
  }
  const LaneArray each(values);
  store_lanes(pass, tile, block, image, [&](int lane) { return &each.values[lane]; });
}

// For pixels of three or four floats.
template <class Pixel>
void store_block(const PassState& pass, const TileArea& tile, int block, const Vec4& values, Pixel* image) {
  using simd::bits;
  const simd::LaneRecords records(bits(values.x), bits(values.y), bits(values.z), bits(values.w));
  store_lanes(pass, tile, block, image, [&](int lane) { return records[lane]; });
}

}  // namespace kiln::stages
