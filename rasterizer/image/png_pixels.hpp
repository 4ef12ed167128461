// The slow steps of reading a PNG, done quickly.
#pragma once

#include <optional>

#include "rasterizer/image/image.hpp"
#include "rasterizer/image/png_chunks.hpp"

namespace kiln::png {

// Inflates a zlib stream and verifies its checksum.
// Returns the size, or nothing if it is damaged or too long.
std::optional<std::size_t> inflate(std::string_view stream, char* out, std::size_t capacity);

// Decodes a sound, plain 8-bit RGB or RGBA file, which is what renderers write, faster than
// stb_image does. For anything else it returns nothing.
std::optional<Image> decode_if_plain(const std::vector<Chunk>& chunks);

}  // namespace kiln::png
