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

template <class T, int N>
T least_of(const T (&values)[N]) {
  if constexpr (N == 1) return values[0];
  if constexpr (N == 4) return std::min(std::min(values[0], values[1]), std::min(values[2], values[3]));
}
template <class T, int N>
T greatest_of(const T (&values)[N]) {
  if constexpr (N == 1) return values[0];
  if constexpr (N == 4) return std::max(std::max(values[0], values[1]), std::max(values[2], values[3]));
}

// A function that is zero or more on the inner side of an edge, in whole numbers and so without rounding.
//
// It is the cross product (to − from) × (p − from) = (from.y − to.y)·(p.x − from.x) + (to.x − from.x)·(p.y −
// from.y): twice the area of the triangle (from, to, p), and positive where that runs clockwise.
//
// In subpixels it needs 48 bits. But from pixel to pixel it moves in multiples of 256, so the low 8 bits can
// never change its sign and are dropped;
// and a value too large to reach zero within the tile can be cut short.
template <int Samples>
struct Edge {
  int per_x, per_y;  // Its change from one pixel to the next.
  int at_origin;     // At the first sample of the tile's first pixel.
  int to_sample[Samples];

  Edge(const ScreenPoint& from, const ScreenPoint& to, const TileArea& tile)
      : per_x(from.y - to.y), per_y(to.x - from.x) {
    // A sample exactly on an edge belongs to the triangle if that is a top or a left edge. Going
    // clockwise, a left edge climbs (per_x > 0), and a top edge is level and runs right (per_x = 0, per_y >
    // 0). |per_y| < 2^24, so one sum tests both. On other edges, taking 1 away turns "≥ 0" into "> 0".
    const bool owns_edge = std::int64_t{per_x} * 0x1000000 + per_y > 0;
    const ivec2 first = sample_eighths<Samples>[0];
    const std::int64_t exact = std::int64_t{per_x} * (tile.left * subpixels + first.x * eighth - from.x) +
                               std::int64_t{per_y} * (tile.top * subpixels + first.y * eighth - from.y) -
                               (owns_edge ? 0 : 1);
    at_origin = static_cast<int>(std::clamp<std::int64_t>(exact >> subpixel_bits, -(1 << 30), 1 << 30));
    // A step of an eighth of a pixel adds 32·per_x. So with r for the dropped bits, the function at a sample
    // is at_origin + ⌊(r + 32·(per_x·step.x + per_y·step.y)) / 256⌋, and 32 cancels.
    const int dropped_eighths = static_cast<int>(exact & (subpixels - 1)) / eighth;
    for_each_sample<Samples>([&](int s) {
      const ivec2 step = sample_eighths<Samples>[s] - first;
      to_sample[s] = (dropped_eighths + per_x * step.x + per_y * step.y) >> 3;
    });
  }

  template <class X, class Y>
  auto at(const X& x, const Y& y) const {
    return per_x * x + (per_y * y + at_origin);
  }

  // From a square's first pixel to the sample in it that is furthest inside, or furthest outside.
  // A linear function is greatest at the corner that its slope points to.
  int to_innermost(int size) const {
    return (size - 1) * (max(per_x, 0) + max(per_y, 0)) + greatest_of(to_sample);
  }
  int to_outermost(int size) const {
    return (size - 1) * (min(per_x, 0) + min(per_y, 0)) + least_of(to_sample);
  }
};

// Depth comes from a pixel's own coordinates, never from its neighbour's,
// so no order of visits can change it.
template <int Samples>
struct DepthPlane {
  float start, per_x, per_y;
  int left, top;  // From where the depth is `start` to the centre of the tile's first pixel.
  float to_sample[Samples];

  DepthPlane(const Shape2D& shape, const TileArea& tile)
      : start(shape.depth_at_anchor),
        per_x(shape.depth_per_x),
        per_y(shape.depth_per_y),
        left(tile.left * subpixels + subpixels / 2 - shape.anchor.x),
        top(tile.top * subpixels + subpixels / 2 - shape.anchor.y) {
    for_each_sample<Samples>([&](int s) {
      const vec2 offset((sample_eighths<Samples>[s] - 4) * eighth);
      to_sample[s] = per_x * offset.x + per_y * offset.y;
    });
  }

  // At the centres of pixels (x + lane_x, y + lane_y) of the tile.
  Float at(int x, const Int& lane_x, int y, const Int& lane_y) const {
    const Float right(lane_x * subpixels + (left + x * subpixels));
    const Float down(lane_y * subpixels + (top + y * subpixels));
    return fma(right, per_x, fma(down, per_y, start));
  }

  // The nearest or farthest depth in each block of a row. Rounding keeps order, so these bounds are exact.
  Float extreme_in_row(int row, bool nearest) const {
    const int x = (per_x > 0) == nearest ? block_size - 1 : 0,
              y = (per_y > 0) == nearest ? block_size - 1 : 0;
    const Float centre = at(x, simd::load(simd::lane_numbers) * block_size, row * block_size + y, 0);
    return Samples == 1 ? centre : centre + (nearest ? greatest_of(to_sample) : least_of(to_sample));
  }
};

// What a triangle does to a row of blocks, with one block in each lane.
struct RowCoverage {
  Mask touched;  // It may cover a sample.
  Mask filled;   // It covers every sample.
  Float nearest, farthest;
};

// A triangle within one tile.
template <int Samples>
class Cover {
 public:
  Cover(const Shape2D& shape, const TileArea& tile)
      : e0_(shape.corner[0], shape.corner[1], tile),
        e1_(shape.corner[1], shape.corner[2], tile),
        e2_(shape.corner[2], shape.corner[0], tile),
        plane_(shape, tile) {
    const ScreenPoint a = shape.corner[0], b = shape.corner[1], c = shape.corner[2];
    const PixelSpan<int> xs = pixels_between(a.x, b.x, c.x, Samples),
                         ys = pixels_between(a.y, b.y, c.y, Samples);
    columns_ = {max(xs.first - tile.left, 0) >> 2, min(xs.last - tile.left, tile.width - 1) >> 2};
    rows_ = {max(ys.first - tile.top, 0) >> 2, min(ys.last - tile.top, tile.height - 1) >> 2};
  }

  bool fills_tile() const {
    const auto least = [](const Edge<Samples>& edge) {
      return edge.at_origin + edge.to_outermost(tile_size);
    };
    return (least(e0_) | least(e1_) | least(e2_)) >= 0;
  }

  // The rows of blocks that its box reaches.
  PixelSpan<int> rows() const { return rows_; }

  RowCoverage row(int row) const {
    const Int column = simd::load(simd::lane_numbers);
    const auto within = [&](auto offset) {
      const auto at = [&](const Edge<Samples>& edge) {
        return column * (edge.per_x * block_size) + (edge.at(0, row * block_size) + offset(edge));
      };
      return (at(e0_) | at(e1_) | at(e2_)) > -1;
    };
    return {column > columns_.first - 1 && column < columns_.last + 1 &&
                within([](const Edge<Samples>& edge) { return edge.to_innermost(block_size); }),
            within([](const Edge<Samples>& edge) { return edge.to_outermost(block_size); }),
            plane_.extreme_in_row(row, true), plane_.extreme_in_row(row, false)};
  }

  // Calls visit(block, coverage) for each block of `only` that the triangle may touch; some may turn out
  // empty. A wide triangle is first tested a row at a time, and choose(row,
  // coverage) says which of its blocks matter.
  template <class Choose, class Visit>
  void for_each_block(const BlockSet* only, Choose choose, Visit visit) const {
    // One that was filed for four samples can miss every pixel's centre.
    if (Samples == 1 && (columns_.last < columns_.first || rows_.last < rows_.first)) return;
    const bool is_wide = columns_.last - columns_.first >= 3;
    // Four rows to a word make for few loops, and so for few branches that the processor guesses wrong.
    for (int word = rows_.first >> 2; word <= rows_.last >> 2; ++word) {
      if (only && only->words[word] == 0) continue;
      std::uint64_t touched = 0, filled = 0;
      if (is_wide) {
        const int first = max(rows_.first - 4 * word, 0), last = min(rows_.last - 4 * word, 3);
        for (int r = first; r <= last; ++r) {
          if (only && !only->reaches_row(4 * word + r)) continue;
          const RowCoverage blocks = row(4 * word + r);
          touched |= std::uint64_t{simd::lane_bits(choose(4 * word + r, blocks))} << (blocks_across * r);
          filled |= std::uint64_t{simd::lane_bits(blocks.filled)} << (blocks_across * r);
        }
      } else {
        touched = box_in(word);
      }
      if (only) touched &= only->words[word];

      const auto visit_all = [&](std::uint64_t blocks, bool whole) {
        simd::for_each_bit(blocks, [&](int bit) { visit(64 * word + bit, block(64 * word + bit, whole)); });
      };
      visit_all(touched & filled, true);
      visit_all(touched & ~filled, false);
    }
  }

 private:
  // Its box in one word of a BlockSet. Multiplying copies the columns' bits into all four rows, and the
  // shifts drop the rows that it does not reach.
  std::uint64_t box_in(int word) const {
    const int first = max(rows_.first - 4 * word, 0), last = min(rows_.last - 4 * word, 3);
    const std::uint64_t columns = (2u << columns_.last) - (1u << columns_.first);
    return columns * 0x0001000100010001 >> (blocks_across * (3 - last + first)) << (blocks_across * first);
  }

  Coverage<Samples> block(int index, bool is_filled) const {
    const int x = block_x(index), y = block_y(index);
    const Int lane_x = simd::load(simd::lane_columns), lane_y = simd::load(simd::lane_rows);
    const auto across = [&](const Edge<Samples>& edge) {
      return lane_x * edge.per_x + lane_y * edge.per_y + edge.at(x, y);
    };
    const Int v0 = across(e0_), v1 = across(e1_), v2 = across(e2_);
    const Float centre = plane_.at(x, lane_x, y, lane_y);

    Coverage<Samples> coverage;
    for_each_sample<Samples>([&](int s) {
      coverage.covered.at[s] =
          is_filled ? Mask(true)
                    : ((v0 + e0_.to_sample[s]) | (v1 + e1_.to_sample[s]) | (v2 + e2_.to_sample[s])) > -1;
      coverage.depth[s] = Samples == 1 ? centre : centre + plane_.to_sample[s];
    });
    return coverage;
  }

  Edge<Samples> e0_, e1_, e2_;
  DepthPlane<Samples> plane_;
  PixelSpan<int> columns_{}, rows_{};  // Of blocks.
};

}  // namespace kiln::stages
