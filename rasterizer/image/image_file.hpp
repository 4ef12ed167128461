#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "rasterizer/image/image.hpp"

namespace kiln {

// PNG, JPEG, BMP, TGA and whatever else stb_image reads. Errors start with `name`.
Image decode_image(std::string_view bytes, const std::string& name);
Image read_image(const std::filesystem::path& path);

std::string encode_png(const Image& image);
// Replaces the file whole or not at all.
void write_png(const std::filesystem::path& path, const Image& image);

}  // namespace kiln
