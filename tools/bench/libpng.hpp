#pragma once

#include <filesystem>

#include "rasterizer/image/image.hpp"

namespace kiln::bench {

// At libpng's defaults. The image is opaque, so it is spared the alpha channel, as kiln's encoder is.
void write_with_libpng(const std::filesystem::path& path, const Image& bottom_up);

}  // namespace kiln::bench
