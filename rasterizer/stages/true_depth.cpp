#include "rasterizer/stages/true_depth.hpp"

#include <cmath>

#include "rasterizer/stages/homogeneous.hpp"

namespace kiln::stages {
namespace {

// The depth at subpixel (x, y) of the image is plane·(x, y, 1).
//
// On the screen, corner k's weight divided by w is its opposite line over the triangle's signed volume, the
// determinant of the three corners. Depth is linear on the screen, so it is the sum of
// those weights, each times depth·w at its corner: 1 in perspective, and −distance where w is 1.
Precise true_plane(const PassState& pass, const DrawState& draw, std::uint32_t primitive) {
  const MeshArrays& mesh = *draw.object.mesh;
  Precise corners[3];
  for (std::size_t k = 0; k < 3; ++k) {
    const vec3& p = mesh.positions[mesh.indices[std::size_t{3} * primitive + k]];
    for (int i = 0; i < 3; ++i) {
      const Vector<double, 4>& row = draw.precise->rows[i];
      corners[k][i] = row.x * p.x + row.y * p.y + row.z * p.z + row.w;
    }
  }

  Precise plane;
  double volume = 0;
  for (int k = 0; k < 3; ++k) {
    const Precise line = line_through(pass, corners[(k + 1) % 3], corners[(k + 2) % 3]);
    const double depth_times_w = pass.orthographic ? -corners[k].z : 1;
    for (int i = 0; i < 3; ++i) plane[i] += line[i] * depth_times_w;
    volume += line.z * homogeneous(pass, corners[k]).z;
  }
  for (int i = 0; i < 3; ++i) plane[i] /= volume;
  plane.z -= (plane.x * pass.width + plane.y * pass.height) * (0.5 * subpixels);

  // A term that should be zero is rounding noise, which differs from triangle to triangle.
  const Precise reach(std::abs(plane.x) * guard_band, std::abs(plane.y) * guard_band, std::abs(plane.z));
  const double noise = 0x1p-32 * std::max({reach.x, reach.y, reach.z});
  for (int i = 0; i < 3; ++i) plane[i] = reach[i] < noise ? 0 : plane[i];
  return plane;
}

}  // namespace

Shape2D with_true_depth(const PassState& pass, const Triangle& piece) {
  const Shape2D snapped = piece.shape();
  const DrawState& draw = pass.draws[piece.draw];
  if (!draw.precise) return snapped;
  const Precise plane = true_plane(pass, draw, piece.primitive);

  const auto& [place, depth] = piece.corners;
  const auto [farthest, nearest] = std::minmax({depth[0], depth[1], depth[2]});
  const double allowance = (nearest - farthest) / 4 + 0x1p-16 * std::abs(nearest);
  for (int k = 0; k < 3; ++k) {
    if (!(std::abs(plane.x * place[k].x + plane.y * place[k].y + plane.z - depth[k]) <= allowance))
      return snapped;
  }
  return {{place[0], place[1], place[2]}, {0, 0}, float(plane.z), float(plane.x), float(plane.y)};
}

}  // namespace kiln::stages
