#pragma once

#include "rasterizer/core/mesh.hpp"

namespace kiln {

// A normal for each vertex that is shared by all the faces at its position, however sharply they meet.
// The result is padded, as MeshArrays needs.
std::vector<vec3> welded_normals(const MeshArrays& mesh);

}  // namespace kiln
