#pragma once

#include <variant>

#include "rasterizer/image/image.hpp"

namespace kiln {

using Image16 = Grid<Rgba<std::uint16_t>>;

// An image with as many bits per channel as its file has.
using FullDepthImage = std::variant<Image, Image16>;

Image to_8_bits(FullDepthImage image);
Image16 to_16_bits(FullDepthImage image);

}  // namespace kiln
