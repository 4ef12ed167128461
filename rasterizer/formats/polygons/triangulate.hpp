#pragma once

#include "rasterizer/formats/polygons/polygon_mesh.hpp"

namespace kiln {

// Appends three corners for each triangle of a polygon, which may be concave.
void triangulate(std::span<const Corner> polygon, std::span<const glm::dvec3> positions,
                 std::vector<Corner>& out);

}  // namespace kiln
