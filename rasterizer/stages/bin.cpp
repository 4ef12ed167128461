#include "rasterizer/stages/bin.hpp"

namespace kiln::stages {
namespace {

// Opaque surfaces and cutouts go near to far, so that they hide work. Blended ones go far to near.
// Those that are shaded as they come keep to their draw, which makes for full batches.
BinEntry entry_of(const DrawState& draw, const Triangle& triangle, const Shape2D* piece, TriangleId id) {
  const float* depth = triangle.corners.depth;
  const float sum = depth[0] + depth[1] + depth[2], nearness = std::isnan(sum) ? 0 : sum;
  if (draw.alpha == Alpha::opaque) return {piece, id, triangle.draw, -nearness, 0, draw.alpha};
  if (draw.alpha == Alpha::cutout) return {piece, id, triangle.draw, draw.distance, 0, draw.alpha};
  return {piece, id, triangle.draw, -draw.distance, nearness, draw.alpha};
}

// Narrows `box` to where the triangle crosses the rows top..bottom, so that a long diagonal skips most tiles.
void narrow_to_rows(const ScreenPoint (&corners)[3], int top, int bottom, PixelBox& box) {
  double left = box.left, right = box.right;
  for (int i = 0; i < 3; ++i) {
    const ScreenPoint from = corners[i], to = corners[(i + 1) % 3];
    if (from.y == to.y) continue;
    const double slope = double(to.x - from.x) / (to.y - from.y);
    const double at_top = (from.x + slope * (top * subpixels - from.y)) / subpixels;
    const double at_bottom = (from.x + slope * ((bottom + 1) * subpixels - from.y)) / subpixels;
    // Clockwise, an edge that climbs is on the left.
    if (to.y < from.y) {
      left = std::max(left, std::min(at_top, at_bottom) - 1);
    } else {
      right = std::min(right, std::max(at_top, at_bottom) + 1);
    }
  }
  box.left = left <= right ? static_cast<int>(left) : tile_size;
  box.right = left <= right ? static_cast<int>(right) : 0;
}

}  // namespace

void bin_sorted(const PassState& pass, Worker& worker, const Triangle& triangle, const Shape2D* piece,
                TriangleId id, const PixelBox& box) {
  const BinEntry entry = entry_of(pass.draws[triangle.draw], triangle, piece, id);
  for (int row = box.top / tile_size; row <= box.bottom / tile_size; ++row) {
    PixelBox part = box;
    if (box.right - box.left > tile_size)
      narrow_to_rows(triangle.corners.place, row * tile_size, (row + 1) * tile_size - 1, part);
    for (int column = part.left / tile_size; column <= part.right / tile_size; ++column) {
      worker.bins[row * pass.tile_columns + column].to_sort.push_back(entry);
    }
  }
}

}  // namespace kiln::stages
