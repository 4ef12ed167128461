// Some exporters give each side of a sheet faces of its own. Drawn two-sided, they would fight for each
// pixel.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "rasterizer/core/vector.hpp"

namespace kiln {

// For each triangle, whether others that face the opposite way lie against its back, between the same points.
// They need not be cut along the same diagonals. Empty if no triangle is backed.
//
// Triangle t has the corners 3t to 3t + 2, and index_of(corner) picks from `positions`.
std::vector<bool> find_backed_faces(std::span<const vec3> positions, std::size_t triangles,
                                    const std::function<std::uint32_t(std::size_t)>& index_of);

}  // namespace kiln
