#pragma once

#include <string>

#include "rasterizer/core/color.hpp"

namespace kiln::cli {

// As a scene file would have it: in hex if that says the same, since it was most likely chosen so.
std::string color_text(const Color& color);

}  // namespace kiln::cli
