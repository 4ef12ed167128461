// A mesh that is swollen along its normals gives an outline that is too thin at sharp edges, and none at the
// rim of an open surface. So each such edge gets a fin: a strip with round ends that lies folded into the
// edge, until a vertex hook spreads it out. mesh.hpp says what its vertices hold.
#pragma once

#include <optional>

#include "rasterizer/core/mesh.hpp"

namespace kiln {

// The mesh, which has welded normals, and its fins. Nothing if it needs none.
std::optional<MeshData> add_fins(const MeshArrays& mesh);

}  // namespace kiln
