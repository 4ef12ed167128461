// Depth for triangles that may share a plane, as a rug does with a floor.
//
// A plane through snapped corners leans a little, differently for each triangle, so two such surfaces would
// fight. The true plane, found in double precision and rounded once, has the same bits for both, and the
// later one wins. That costs too much for the small triangles of a dense mesh, which keep the snapped plane.
#pragma once

#include "rasterizer/stages/frame.hpp"

namespace kiln::stages {

inline constexpr std::uint32_t most_triangles_of_a_plain_mesh = 32;

// Gives a piece of a triangle its true plane, unless it is so nearly edge-on that the plane would run wild
// between its true edges and its snapped ones.
void use_true_depth(const Frame& frame, Triangle& piece);

}  // namespace kiln::stages
