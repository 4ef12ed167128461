#pragma once

#include "rasterizer/core/mesh.hpp"

namespace kiln {

// For each vertex, the one that stands for all the vertices at its position.
std::vector<std::uint32_t> weld(const MeshArrays& mesh);

// A normal for each vertex that is shared by all the faces at its position, however sharply they meet.
// The result is padded, as MeshArrays needs.
std::vector<vec3> welded_normals(const MeshArrays& mesh);

}  // namespace kiln
