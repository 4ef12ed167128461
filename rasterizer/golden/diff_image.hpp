#pragma once

#include "rasterizer/golden/compare.hpp"

namespace kiln::golden {

// A PNG of the actual image: dim grey where it matches, and from yellow through red to violet as the
// difference grows. A red glow around the changes shows even one pixel from afar. Ignored regions are blue.
std::string draw_difference(const Image& actual, const Comparison& comparison,
                            const std::vector<Region>& ignore);

}  // namespace kiln::golden
