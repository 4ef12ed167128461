// Writing PNGs with stb_image_write. As it comes it takes ten times as long as rendering the frame, so
// its compressor and checksum are replaced by ISA-L's, and it uses one filter rather than trying five.
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <mutex>
#include <stdexcept>

#include "rasterizer/core/limits.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/image/png_chunks.hpp"
#include "rasterizer/platform/files.hpp"
#include "rasterizer/platform/pages.hpp"

namespace {

// Returns a zlib stream from malloc, or null.
unsigned char* deflate(unsigned char* data, int size, int* compressed_size, int /*quality*/) {
  const auto stream = std::make_unique<isal_zstream>();
  const auto scratch = std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL1_DEFAULT);
  const int capacity = size + size / 4 + 1024;  // More than even noise needs.
  auto* compressed = static_cast<unsigned char*>(std::malloc(capacity));
  isal_deflate_init(stream.get());
  stream->level = 1;
  stream->level_buf = scratch.get();
  stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  stream->gzip_flag = IGZIP_ZLIB;
  stream->next_in = data;
  stream->next_out = compressed;
  stream->avail_out = capacity;
  const auto feed = [&](int bytes, bool is_last) {
    stream->avail_in = bytes;
    stream->flush = is_last ? NO_FLUSH : SYNC_FLUSH;
    stream->end_of_stream = is_last;
    return isal_deflate(stream.get()) == COMP_OK;
  };
  // When ISA-L 2.30's fast loop starts a stream, its output depends on the stream's address. So the first
  // byte goes alone, and the same pixels always give the same file.
  if (!compressed || !feed(1, false) || !feed(size - 1, true) || stream->internal_state.state != ZSTATE_END) {
    std::free(compressed);
    return nullptr;
  }
  *compressed_size = static_cast<int>(stream->total_out);
  return compressed;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC kiln::allocate_page_bytes
#define STBIW_REALLOC std::realloc
#define STBIW_FREE std::free
#define STBIW_ZLIB_COMPRESS deflate
#define STBIW_CRC32(bytes, size) kiln::png::checksum(std::string_view(reinterpret_cast<char*>(bytes), size))
#include <stb_image_write.h>

namespace kiln {
namespace {

// The pixels as RGB, or null if any of them is not opaque.
Pages<unsigned char> without_alpha(const Image& image) {
  auto rgb = allocate_pages<unsigned char>(3 * image.pixels.size() + 1);
  unsigned char* out = rgb.get();
  const std::size_t width = image.width;
  for (int y = 0; y < image.height; ++y) {
    const Rgba8* row = &image.at(0, y);
    std::uint32_t common_bits = ~0U;
    // Whole pixels are the quickest to store. Each one's alpha is overwritten by the next one's red.
#pragma GCC unroll 8
    for (std::size_t x = 0; x < width; ++x, out += 3) {
      const auto pixel = std::bit_cast<std::uint32_t>(row[x]);
      common_bits &= pixel;
      std::memcpy(out, &pixel, 4);
    }
    if (std::bit_cast<Rgba8>(common_bits).a != 255) return nullptr;
  }
  return rgb;
}

std::string encode(const void* pixels, int width, int height, int channels) {
  if (std::min(width, height) < 1 || std::max(width, height) > limits::image_side) {
    throw std::invalid_argument("encode_png: the image is empty or past limits::image_side");
  }
  static std::once_flag configured;
  std::call_once(configured,
                 [] { stbi_write_force_png_filter = 2; });  // Up: the difference from the row above.

  int size = 0;
  const Pages<unsigned char> file(
      stbi_write_png_to_mem(static_cast<const unsigned char*>(pixels), 0, width, height, channels, &size));
  if (!file) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(file.get()), static_cast<std::size_t>(size)};
}

}  // namespace

std::string encode_png(const Image& image, PngAlpha alpha) {
  const auto rgb = alpha == PngAlpha::when_needed && !image.pixels.empty() ? without_alpha(image) : nullptr;
  return rgb ? encode(rgb.get(), image.width, image.height, 3)
             : encode(image.pixels.data(), image.width, image.height, 4);
}

// stb_image_write knows no palettes, but a grey image differs only in its header.
std::string encode_png(const Grid<std::uint8_t>& indices, std::span<const Rgba8> palette) {
  const std::string grey = encode(indices.pixels.data(), indices.width, indices.height, 1);
  const std::vector<png::Chunk> chunks = png::split(grey, "");
  std::string header(chunks[0].data), colors;
  header[9] = 3;  // The colour type.
  for (const Rgba8& color : palette) colors.append(reinterpret_cast<const char*>(&color), 3);
  return png::join({{"IHDR", header}, {"PLTE", colors}, chunks[1], chunks[2]});
}

void write_png(const std::filesystem::path& path, const Image& image) { write_file(path, encode_png(image)); }

}  // namespace kiln
