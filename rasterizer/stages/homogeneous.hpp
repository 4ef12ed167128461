// Geometry on projected corners that holds even behind the camera. It is scalar, in double precision.
#pragma once

#include "rasterizer/stages/pass_state.hpp"

namespace kiln::stages {

using Precise = Vector<double, 3>;

// From (x, y, distance) to (x, y, w), which lies on the screen at (x/w, y/w).
inline Precise homogeneous(const PassState& pass, const Precise& corner) {
  return {corner.x, corner.y, pass.orthographic ? 1 : corner.z};
}

// The line through two corners: zero on it, and in proportion to the third corner's weight elsewhere.
inline Precise line_through(const PassState& pass, const Precise& from, const Precise& to) {
  const Precise a = homogeneous(pass, from), b = homogeneous(pass, to);
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

}  // namespace kiln::stages
