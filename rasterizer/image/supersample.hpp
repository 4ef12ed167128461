#pragma once

#include "rasterizer/image/image.hpp"

namespace kiln {

// Averages each square of factor × factor pixels into one of `small`, in linear light and weighted by alpha.
// The factor is from 1 to 8.
void shrink(const Image& large, int factor, Image& small);

}  // namespace kiln
