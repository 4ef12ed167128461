#pragma once

#include "rasterizer/formats/polygons/polygon_mesh.hpp"

namespace kiln {

// Gives a normal to each corner that has none, as its smoothing group says. A mesh that is flat all over is
// left without normals, which the pipeline shades flat. `positions` stands in for the mesh's.
void add_missing_normals(PolygonMesh& mesh, std::span<const vec3> positions);

}  // namespace kiln
