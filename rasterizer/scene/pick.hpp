#pragma once

#include <functional>
#include <optional>

#include "rasterizer/pipeline/draw_list.hpp"

namespace kiln {

// Where the ray through a pixel's centre first meets one of the chosen draws, as their meshes lie before any
// vertex hook. Pixel (0,0) is the top-left one.
std::optional<glm::dvec3> pick(const DrawList& list, const glm::dvec2& pixel,
                               const std::function<bool(const Draw&)>& chosen);

}  // namespace kiln
