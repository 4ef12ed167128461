// What set-up keeps of a triangle that may be seen.
#pragma once

#include <cstdint>

#include "rasterizer/core/vector.hpp"

namespace kiln {

// Screen positions are fixed-point, from the top-left corner of the image.
inline constexpr int subpixel_bits = 8;
inline constexpr int subpixels = 1 << subpixel_bits;

struct ScreenPoint {
  std::int32_t x, y;
};

// Linear functions of a screen offset (x, y, 1).
// Corner 1's weight is first/total, and corner 2's second/total.
template <class T>
struct WeightPlanes {
  Vector<T, 3> first, second, total;
};

// What the covering stage needs: where a triangle lies, or a piece of it that clipping left.
// The corners run clockwise on the screen.
//
// Depth is 1/distance, or −distance in an orthographic view. Both are linear across the screen, nearer is
// greater, and a float holds them to one part in ten million at any distance.
struct Shape2D {
  ScreenPoint corner[3];
  ScreenPoint anchor;
  float depth_at_anchor, depth_per_x, depth_per_y;
};

// One cache line. triangle_lanes.hpp reads and writes sixteen at a time.
struct alignas(64) Triangle {
  // Flags above the index in flagged_vertex.
  static constexpr std::int32_t back_facing = 1 << 28;
  static constexpr std::int32_t swapped = 1 << 29;  // Corners 1 and 2, to make it run clockwise.
  static constexpr std::int32_t clipped = 1 << 30;
  static constexpr std::int32_t index_bits = back_facing - 1;

  struct Corners {
    ScreenPoint place[3];
    float depth[3];
  };
  union {
    Corners corners;
    // If it is clipped, a corner may lie behind the camera and have no place. These are its WeightPlanes.
    float clipped_weights[3][3];
  };
  std::int32_t flagged_vertex, second_vertex, third_vertex;
  float depth_per_x, depth_per_y;
  std::uint32_t draw;
  std::uint32_t primitive;  // Its number in the mesh.

  // Unless it is clipped.
  Shape2D shape() const {
    const ScreenPoint* place = corners.place;
    return {{place[0], place[1], place[2]}, place[0], corners.depth[0], depth_per_x, depth_per_y};
  }
};
static_assert(sizeof(Triangle) == 64);

// A triangle's id is its index in PassState::triangles. Ids grow in the order of submission.
using TriangleId = std::int32_t;

}  // namespace kiln
