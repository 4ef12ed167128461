#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "rasterizer/image/texture_image.hpp"

namespace kiln {

// PNG, JPEG, BMP, TGA or the first frame of a GIF. A file that is cut short, fails a checksum or is past
// limits::image_side throws an Error that starts with `name`.
Image decode_image(std::string_view bytes, const std::string& name);
// The bytes of an image file, which has a limit of its own.
std::string read_image_file(const std::filesystem::path& path);
Image read_image(const std::filesystem::path& path);

struct ImageSize {
  int width = 0, height = 0;
  std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }
};

// From the header alone. Throws as decode_texture() does for what that shows.
ImageSize image_size(std::string_view bytes, const std::string& name);

// Like decode_image(), but a PNG with 16 bits per channel keeps them all.
FullDepthImage decode_full_depth(std::string_view bytes, const std::string& name);
// Like decode_full_depth(), and also OpenEXR and Radiance HDR. NaN becomes 0, and infinity a large number.
TextureImage decode_texture(std::string_view bytes, const std::string& name);

enum class PngAlpha { when_needed, always };
std::string encode_png(const Image& image, PngAlpha alpha = PngAlpha::when_needed);
// With up to 256 opaque colours. It takes a third of the time.
std::string encode_png(const Grid<std::uint8_t>& indices, std::span<const Rgba8> palette);
// Replaces the file whole or not at all.
void write_png(const std::filesystem::path& path, const Image& image);

}  // namespace kiln
