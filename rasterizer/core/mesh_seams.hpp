#pragma once

#include "rasterizer/core/mesh.hpp"

namespace kiln {

// A triangle's flags. A seam is an edge past which the texture does not carry on.
struct Seams {
  static constexpr int opposite(std::size_t corner) { return 1 << corner; }  // The edge opposite is one.
  static constexpr int through(std::size_t corner) { return 8 << corner; }  // Any triangle's seam ends there.
};

// What Mesh::seams() gives, for a mesh with UVs. An edge is no seam if another triangle has the same two
// positions and UVs, and lies on the other side of it in the texture.
//
// Only triangles that are near each other in the mesh's order are compared, which keeps this quick and small.
// To take an inner edge for a seam does little harm.
std::vector<std::uint8_t> find_seams(const MeshArrays& mesh);

}  // namespace kiln
