#pragma once

#include <vector>

#include "rasterizer/image/image.hpp"
#include "rasterizer/image/tolerance.hpp"

namespace kiln::golden {

// The structural similarity of two images of one size: 1 if they are equal, less the more they look unlike.
// It follows Wang, Bovik, Sheikh and Simoncelli, "Image Quality Assessment: From Error Visibility to
// Structural Similarity" (2004), and is averaged over red, green and blue.
// Images with transparency get the worse of their scores over black and over white.
// Ignored pixels count as equal.
template <class Channel>
double ssim(const Grid<Rgba<Channel>>& expected, const Grid<Rgba<Channel>>& actual,
            const std::vector<Region>& ignore = {});

}  // namespace kiln::golden
