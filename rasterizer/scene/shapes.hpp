#pragma once

#include <memory>

#include "rasterizer/core/mesh.hpp"

namespace kiln {

enum class Shape { quad, plane, cube, sphere, cylinder, cone, torus };

// One unit across and centred. `segments` counts the sides of a round shape, or the squares along the edge of
// a flat one; 0 gives 48 and 1.
std::shared_ptr<const Mesh> make_shape(Shape shape, int segments = 0);

}  // namespace kiln
