// Depth for triangles that may share a plane, as a rug does with a floor.
//
// A plane through snapped corners leans a little, differently for each triangle, so two such surfaces would
// fight. The true plane, found in double precision and rounded once, has the same bits for both, and the
// later one wins. That costs too much for the small triangles of a dense mesh, which keep the snapped plane.
#pragma once

#include "rasterizer/stages/pass_state.hpp"

namespace kiln::stages {

inline constexpr std::uint32_t most_triangles_of_a_plain_mesh = 32;

// The shape of a triangle, or of a piece of one, with its true plane. It keeps the snapped one if it is so
// nearly edge-on that the plane would run wild between its true edges and its snapped ones.
Shape2D with_true_depth(const PassState& pass, const Triangle& piece);

}  // namespace kiln::stages
