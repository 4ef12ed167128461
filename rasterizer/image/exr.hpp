// OpenEXR files of 32-bit floats, for write_file().
#pragma once

#include <span>
#include <string>
#include <vector>

#include "rasterizer/image/image.hpp"

namespace kiln {

// With channels R, G, B and A, and the colours multiplied by alpha, as the format has them.
std::string encode_exr(const FloatImage& image);

// Each letter of `channels` names one of a pixel's values, as "Z" or "RGB" does.
std::string encode_exr(std::span<const float> values, int width, int height, std::string_view channels,
                       bool times_alpha = false);

}  // namespace kiln
