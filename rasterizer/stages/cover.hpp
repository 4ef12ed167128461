// Which samples of a tile a triangle covers, and its depth there.
#pragma once

#include "rasterizer/stages/blocks.hpp"
#include "rasterizer/stages/samples.hpp"

namespace kiln::stages {

template <int Samples>
struct Coverage {
  SampleMask<Samples> covered;
  Float depth[Samples];
};

// A function that is zero or more on the inner side of an edge, in whole numbers and so without rounding.
//
// In subpixels it needs 48 bits. But from pixel to pixel it moves in multiples of 256, so the low 8 bits can
// never change its sign and are dropped; and a value too large to reach zero within the tile can be cut
// short.
template <int Samples>
struct Edge {
  int per_x, per_y;  // Its change from one pixel to the next.
  int at_origin;     // At the top-left corner of the tile.
  int to_sample[Samples];

  Edge(const Triangle::Point& from, const Triangle::Point& to, const TileArea& tile)
      : per_x(from.y - to.y), per_y(to.x - from.x) {
    // A sample exactly on an edge belongs to the triangle if that is a top or a left edge.
    const bool owns_edge = std::int64_t{per_x} * 0x1000000 + per_y > 0;
    const std::int64_t exact = std::int64_t{per_x} * (tile.left * subpixels - from.x) +
                               std::int64_t{per_y} * (tile.top * subpixels - from.y) - (owns_edge ? 0 : 1);
    at_origin = static_cast<int>(std::clamp<std::int64_t>(exact >> subpixel_bits, -(1 << 30), 1 << 30));
    const int dropped_eighths = static_cast<int>(exact & (subpixels - 1)) / eighth;
    for_each_sample<Samples>([&](int s) {
      const ivec2 sample = sample_eighths<Samples>[s];
      to_sample[s] = (dropped_eighths + per_x * sample.x + per_y * sample.y) >> 3;
    });
  }

  template <class X, class Y>
  auto at(const X& x, const Y& y) const {
    return per_x * x + (per_y * y + at_origin);
  }

  // From a block's corner to the sample in it that is furthest inside, or furthest outside.
  int to_innermost() const {
    return (block_size - 1) * (max(per_x, 0) + max(per_y, 0)) +
           *std::max_element(to_sample, to_sample + Samples);
  }
  int to_outermost() const {
    return (block_size - 1) * (min(per_x, 0) + min(per_y, 0)) +
           *std::min_element(to_sample, to_sample + Samples);
  }
};

// Depth comes from a pixel's own coordinates, never from its neighbour's, so no order of visits can change
// it.
template <int Samples>
struct DepthPlane {
  const Triangle& shape;
  int left, top;  // From corner 0 to the centre of the tile's first pixel.
  float to_sample[Samples];

  DepthPlane(const Triangle& shape, const TileArea& tile)
      : shape(shape),
        left(tile.left * subpixels + subpixels / 2 - shape.corner[0].x),
        top(tile.top * subpixels + subpixels / 2 - shape.corner[0].y) {
    for_each_sample<Samples>([&](int s) {
      const vec2 offset((sample_eighths<Samples>[s] - 4) * eighth);
      to_sample[s] = shape.depth_per_x * offset.x + shape.depth_per_y * offset.y;
    });
  }

  // At the centres of pixels (x + lane_x, y + lane_y) of the tile.
  Float at(int x, const Int& lane_x, int y, const Int& lane_y) const {
    const Float right((lane_x << subpixel_bits) + (left + x * subpixels));
    const Float down((lane_y << subpixel_bits) + (top + y * subpixels));
    return fma(right, shape.depth_per_x, fma(down, shape.depth_per_y, shape.depth[0]));
  }

  // The nearest or farthest depth in each block of a row. Rounding keeps order, so these bounds are exact.
  Float extreme_in_row(int row, bool nearest) const {
    const int x = (shape.depth_per_x > 0) == nearest ? block_size - 1 : 0;
    const int y = (shape.depth_per_y > 0) == nearest ? block_size - 1 : 0;
    const auto [least, most] = std::minmax_element(to_sample, to_sample + Samples);
    return at(x, simd::load(simd::lane_numbers) * block_size, row * block_size + y, 0) +
           *(nearest ? most : least);
  }
};

// For each block, a depth that every sample is known to have reached: whatever is farther is hidden.
struct Horizon {
  Float rows[blocks_across];
};

// What a walk over a triangle may skip, and what it learns.
struct Shortcuts {
  const Horizon* hidden_behind = nullptr;
  Horizon* raise = nullptr;  // For an opaque triangle.
  const BlockSet* only = nullptr;
};

// Calls visit(block, coverage) for each block that the triangle may touch. Some may turn out empty.
template <int Samples, class Visit>
void cover(const Triangle& shape, const TileArea& tile, const Shortcuts& shortcuts, Visit visit) {
  const Triangle::Point a = shape.corner[0], b = shape.corner[1], c = shape.corner[2];
  const PixelSpan<int> columns = pixels_between(a.x, b.x, c.x, Samples);
  const PixelSpan<int> rows = pixels_between(a.y, b.y, c.y, Samples);
  const int first_column = max(columns.first - tile.left, 0) >> 2,
            first_row = max(rows.first - tile.top, 0) >> 2;
  const int last_column = min(columns.last - tile.left, tile.width - 1) >> 2;
  const int last_row = min(rows.last - tile.top, tile.height - 1) >> 2;
  const unsigned in_box = (2u << last_column) - (1u << first_column);
  const bool is_wide = last_column - first_column >= 3;

  const Edge<Samples> e0(a, b, tile), e1(b, c, tile), e2(c, a, tile);
  const DepthPlane<Samples> plane(shape, tile);
  const Int lane_x = simd::load(simd::lane_columns), lane_y = simd::load(simd::lane_rows);
  const auto across_block = [&](const Edge<Samples>& e) { return lane_x * e.per_x + lane_y * e.per_y; };
  const Int lanes0 = across_block(e0), lanes1 = across_block(e1), lanes2 = across_block(e2);

  for (int row = first_row; row <= last_row; ++row) {
    const int y = row * block_size;
    unsigned touched = shortcuts.only ? in_box & shortcuts.only->rows[row] : in_box;
    unsigned filled = 0;
    if (is_wide) {
      const Int x = simd::load(simd::lane_numbers) * block_size;
      const Int r0 = e0.at(x, y), r1 = e1.at(x, y), r2 = e2.at(x, y);
      Mask reached = ((r0 + e0.to_innermost()) | (r1 + e1.to_innermost()) | (r2 + e2.to_innermost())) > -1;
      const Mask inside =
          ((r0 + e0.to_outermost()) | (r1 + e1.to_outermost()) | (r2 + e2.to_outermost())) > -1;
      if (shortcuts.hidden_behind) {
        reached = reached && plane.extreme_in_row(row, true) >= shortcuts.hidden_behind->rows[row];
      }
      if (shortcuts.raise) {
        Float& horizon = shortcuts.raise->rows[row];
        horizon = select(inside, max(plane.extreme_in_row(row, false), horizon), horizon);
      }
      touched &= simd::lane_bits(reached);
      filled = simd::lane_bits(inside);
    }

    simd::for_each_bit(touched, [&](int column) {
      const int x = column * block_size;
      Coverage<Samples> coverage;
      if (filled >> column & 1) {
        for_each_sample<Samples>([&](int s) { coverage.covered.at[s] = true; });
      } else {
        const Int v0 = lanes0 + e0.at(x, y), v1 = lanes1 + e1.at(x, y), v2 = lanes2 + e2.at(x, y);
        for_each_sample<Samples>([&](int s) {
          coverage.covered.at[s] =
              ((v0 + e0.to_sample[s]) | (v1 + e1.to_sample[s]) | (v2 + e2.to_sample[s])) > -1;
        });
      }
      const Float centre = plane.at(x, lane_x, y, lane_y);
      for_each_sample<Samples>(
          [&](int s) { coverage.depth[s] = Samples == 1 ? centre : centre + plane.to_sample[s]; });
      visit(row * blocks_across + column, coverage);
    });
  }
}

}  // namespace kiln::stages
