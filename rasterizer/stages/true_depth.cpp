#include "rasterizer/stages/true_depth.hpp"

#include <bit>
#include <cmath>

#include "rasterizer/stages/homogeneous.hpp"

namespace kiln::stages {
namespace {

// The depth at subpixel (x, y) of the image is plane·(x, y, 1).
Precise true_plane(const Frame& frame, const DrawState& draw, std::uint32_t primitive) {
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
    const Precise line = line_through(frame, corners[(k + 1) % 3], corners[(k + 2) % 3]);
    const double depth_times_w = frame.world.camera.orthographic ? -corners[k].z : 1;
    for (int i = 0; i < 3; ++i) plane[i] += line[i] * depth_times_w;
    volume += line.z * homogeneous(frame, corners[k]).z;
  }
  for (int i = 0; i < 3; ++i) plane[i] /= volume;
  plane.z -= (plane.x * frame.width + plane.y * frame.height) * (0.5 * subpixels);

  // A term that should be zero is rounding noise, which differs from triangle to triangle.
  const Precise reach(std::abs(plane.x) * guard_band, std::abs(plane.y) * guard_band, std::abs(plane.z));
  const double noise = 0x1p-32 * std::max({reach.x, reach.y, reach.z});
  for (int i = 0; i < 3; ++i) plane[i] = reach[i] < noise ? 0 : plane[i];
  return plane;
}

}  // namespace

void use_true_depth(const Frame& frame, Triangle& piece) {
  const DrawState& draw = frame.draws[piece.draw];
  if (!draw.precise) return;
  const Precise plane = true_plane(frame, draw, piece.primitive);

  const auto [farthest, nearest] = std::minmax({piece.depth[0], piece.depth[1], piece.depth[2]});
  const double allowance = (nearest - farthest) / 4 + 0x1p-16 * std::abs(nearest);
  for (int k = 0; k < 3; ++k) {
    const double depth = plane.x * piece.corner[k].x + plane.y * piece.corner[k].y + plane.z;
    if (!(std::abs(depth - piece.depth[k]) <= allowance)) return;
  }
  piece.depth_per_x = static_cast<float>(plane.x);
  piece.depth_per_y = static_cast<float>(plane.y);
  piece.vertex[0] |= Triangle::true_depth;
  piece.vertex[1] = std::bit_cast<std::int32_t>(static_cast<float>(plane.z));
}

}  // namespace kiln::stages
