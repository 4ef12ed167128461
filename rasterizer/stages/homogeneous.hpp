// Geometry on projected corners that holds even behind the camera. It is scalar, in double precision.
#pragma once

#include "rasterizer/stages/frame.hpp"

namespace kiln::stages {

using Precise = Vector<double, 3>;

// From (x, y, distance) to (x, y, w), which lies on the screen at (x/w, y/w).
inline Precise homogeneous(const Frame& frame, const Precise& corner) {
  return {corner.x, corner.y, frame.world.camera.orthographic ? 1 : corner.z};
}

// The line through two corners: zero on it, and in proportion to the third corner's weight elsewhere.
inline Precise line_through(const Frame& frame, const Precise& from, const Precise& to) {
  const Precise a = homogeneous(frame, from), b = homogeneous(frame, to);
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

}  // namespace kiln::stages
