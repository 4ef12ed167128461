// Reading OpenEXR files, for decode_texture(). Errors start with `name`.
#pragma once

#include "rasterizer/image/image_file.hpp"

namespace kiln {

inline constexpr std::string_view exr_signature = "\x76\x2f\x31\x01";

// Throws Error unless each side is from 1 to limits::image_side.
ImageSize checked_size(std::int64_t width, std::int64_t height, const std::string& name);

// That of the display window, in which whatever has no data is transparent.
ImageSize size_of_exr(std::string_view bytes, const std::string& name);

// The channels R, G, B and A of the first layer that has colours; or X, Y and Z; or a lone channel as grey.
PremultipliedImage decode_exr(std::string_view bytes, const std::string& name);

}  // namespace kiln
