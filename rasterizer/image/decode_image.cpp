// Reading images with stb_image, plus what it leaves out:
// checksums, noticing a file's end, and a fast inflate.
#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <memory>

#include "rasterizer/core/error.hpp"
#include "rasterizer/core/limits.hpp"
#include "rasterizer/core/math.hpp"
#include "rasterizer/image/decode_exr.hpp"
#include "rasterizer/image/jpeg_tables.hpp"
#include "rasterizer/image/large_grid.hpp"
#include "rasterizer/image/png_pixels.hpp"
#include "rasterizer/platform/files.hpp"
#include "rasterizer/platform/pages.hpp"

// stb_image frees what it holds when it is given null, and would not if an exception passed through it.
static void* allocate_or_null(std::size_t bytes) try {
  return kiln::allocate_page_bytes(bytes);
} catch (const std::bad_alloc&) {
  return nullptr;
}

// What a damaged JPEG leaves out would otherwise show as the memory's earlier contents.
static void* allocate_zeros(std::size_t bytes) {
  void* memory = allocate_or_null(bytes);
  return memory ? std::memset(memory, 0, bytes) : nullptr;
}

static constexpr const char* stb_out_of_memory = "Out of memory";

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_MALLOC allocate_zeros
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
#define STBI_FAILURE_USERMSG
#define STBI_NO_STDIO
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_ONLY_HDR
#define STBI_NO_ZLIB  // Leaves the function below for us to define.
#pragma GCC diagnostic ignored "-Wunused-function"
#define pow(x, y) kiln::math::pow(x, y)  // The C library's differs between machines.
#include <stb_image.h>
#undef pow

// ISA-L inflates several times as fast as stb_image, and verifies the stream's own checksum.
static char* stbi_zlib_decode_malloc_guesssize_headerflag(const char* buffer, int len, int initial_size,
                                                          int* outlen, int /*parse_header*/) {
  // `initial_size` is exact unless the image is interlaced, which less than triples it.
  const std::size_t capacity =
      std::min<std::size_t>(3 * std::size_t{static_cast<unsigned>(initial_size)} + 64, INT_MAX);
  kiln::Pages<char> rows(static_cast<char*>(allocate_or_null(capacity)));
  if (!rows) {
    stbi__g_failure_reason = stb_out_of_memory;
    return nullptr;
  }
  const auto size = kiln::png::inflate({buffer, static_cast<std::size_t>(len)}, rows.get(), capacity);
  if (!size) {
    stbi__g_failure_reason = "its compressed pixels are damaged";
    return nullptr;
  }
  *outlen = static_cast<int>(*size);
  return rows.release();
}

namespace kiln {
namespace {

// stb_image reads zeros past the end of a file and says nothing.
// Feeding it through callbacks shows when it does.
struct Reader {
  std::string_view rest;
  bool pads_end = false;  // Its reader of HDR files would wait for ever for something other than a zero.
  // stb's own buffer, which it asks to have filled whether it needs all or not.
  const char* read_ahead = nullptr;
  bool overran = false;

  static int read(void* self, char* out, int wanted) {
    auto& reader = *static_cast<Reader*>(self);
    if (!reader.read_ahead) reader.read_ahead = out;
    const int count = static_cast<int>(reader.rest.copy(out, wanted));
    reader.rest.remove_prefix(count);
    reader.overran |= out == reader.read_ahead ? count == 0 : count < wanted;
    if (count > 0 || !reader.pads_end) return count;
    std::memset(out, '\n', wanted);
    return wanted;
  }
  static void skip(void* self, int count) {
    auto& reader = *static_cast<Reader*>(self);
    reader.overran |= static_cast<std::size_t>(count) > reader.rest.size();
    reader.rest.remove_prefix(std::min<std::size_t>(count, reader.rest.size()));
  }
  static int at_end(void* self) { return static_cast<Reader*>(self)->rest.empty(); }
};

const stbi_uc* data_of(std::string_view bytes) { return reinterpret_cast<const stbi_uc*>(bytes.data()); }

bool is_hdr(std::string_view bytes) { return bytes.starts_with("#?RADIANCE") || bytes.starts_with("#?RGBE"); }

ImageSize size_of_png(std::string_view bytes, const std::string& name) {
  const std::string_view header = png::header_of(bytes, name);
  return checked_size(png::read_big_endian(header), png::read_big_endian(header.substr(4)), name);
}

ImageSize size_of_other_format(std::string_view bytes, const std::string& name) {
  jpeg::check_tables(bytes, name);
  int width = 0, height = 0;
  if (!stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &width, &height, nullptr)) {
    if (is_hdr(bytes))
      throw Error({name}, "the HDR image's header is damaged, or is not for RGBE rows from the top (-Y +X)");
    throw Error({name}, "not a PNG, JPEG, BMP, TGA, GIF, OpenEXR or HDR image, or its header is damaged");
  }
  return checked_size(width, std::abs(std::int64_t{height}), name);  // A top-down BMP has a negative height.
}

// A copy of a PNG without what stb_image trips over, if it has any of that.
std::optional<std::string> mended_png(std::vector<png::Chunk> chunks) {
  // For an empty first chunk of pixels, it would hand memcpy a null pointer.
  bool is_changed =
      std::erase_if(chunks, [](auto& chunk) { return chunk.type == "IDAT" && chunk.data.empty(); }) > 0;

  // It would take a colour past the end of a short palette from uninitialised memory. Browsers show black.
  constexpr std::size_t full_palette = std::size_t{3} * 256;
  const auto palette =
      std::find_if(chunks.begin(), chunks.end(), [](auto& chunk) { return chunk.type == "PLTE"; });
  std::string colors;
  if (palette != chunks.end() && palette->data.size() < full_palette) {
    colors.assign(palette->data).resize(full_palette);
    palette->data = colors;
    is_changed = true;
  }
  return is_changed ? std::optional(png::join(chunks)) : std::nullopt;
}

template <class Channel>
Grid<Rgba<Channel>> decode(std::string_view bytes, const std::string& name,
                           Channel* (*load)(const stbi_io_callbacks*, void*, int*, int*, int*, int)) {
  image_size(bytes, name);
  std::optional<std::string> mended;
  if (bytes.starts_with(png::signature)) {
    const std::vector<png::Chunk> chunks = png::split(bytes, name);
    if constexpr (sizeof(Channel) == 1) {
      if (std::optional<Image> image = png::decode_if_plain(chunks)) return std::move(*image);
    }
    mended = mended_png(chunks);
  }

  Reader reader{mended ? *mended : bytes, is_hdr(bytes)};
  const stbi_io_callbacks callbacks{Reader::read, Reader::skip, Reader::at_end};
  int width = 0, height = 0, stored_channels = 0;
  const Pages<Channel> channels(load(&callbacks, &reader, &width, &height, &stored_channels, 4));
  if (reader.overran) throw Error({name}, fmt::format("the image is cut short at byte {}", bytes.size()));
  if (!channels) {
    const char* reason = stbi_failure_reason();
    if (reason && std::strcmp(reason, stb_out_of_memory) == 0) throw std::bad_alloc();
    throw Error({name}, fmt::format("cannot decode the image: {}", reason ? reason : "it is damaged"));
  }
  const auto* first = reinterpret_cast<const Rgba<Channel>*>(channels.get());
  auto image = large_grid<Rgba<Channel>>(width, height);
  std::copy_n(first, image.pixels.size(), image.pixels.begin());
  return image;
}

// Filtering would spread a NaN or an infinity over every mip level.
template <class Floats>
Floats made_finite(Floats image) {
  const auto within = [](float x, float low, float high) {
    return std::isnan(x) ? 0 : std::clamp(x, low, high);
  };
  const auto finite = [&](float x) { return within(x, -1e24f, 1e24f); };
  for (Rgba<float>& p : image.pixels) p = {finite(p.r), finite(p.g), finite(p.b), within(p.a, 0, 1)};
  return image;
}

}  // namespace

ImageSize checked_size(std::int64_t width, std::int64_t height, const std::string& name) {
  if (std::min(width, height) < 1 || std::max(width, height) > limits::image_side) {
    throw Error({name}, fmt::format("the image is {}x{}, but each side must be from 1 to {} pixels", width,
                                    height, limits::image_side));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

ImageSize image_size(std::string_view bytes, const std::string& name) {
  if (bytes.empty()) throw Error({name}, "the file is empty");
  if (bytes.starts_with("version https://git-lfs")) {
    throw Error({name}, "this is a Git LFS pointer, not an image; run `git lfs pull`");
  }
  if (bytes.size() > INT_MAX) throw Error({name}, "the image file is past the limit of 2 GiB");
  const ImageSize size = bytes.starts_with(png::signature)  ? size_of_png(bytes, name)
                         : bytes.starts_with(exr_signature) ? size_of_exr(bytes, name)
                                                            : size_of_other_format(bytes, name);
  // No format packs tighter than a blank 1-bit PNG, with 8,256 pixels in a byte.
  if (size.pixels() > (1 << 20) && size.pixels() / 10'000 > bytes.size()) {
    throw Error({name}, fmt::format("the image is cut short: {} bytes cannot hold {}x{} pixels", bytes.size(),
                                    size.width, size.height));
  }
  return size;
}

Image decode_image(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with(exr_signature) || is_hdr(bytes))
    throw Error({name},
                "an OpenEXR or HDR image can only be a texture; this needs a PNG, JPEG, BMP, TGA or GIF");
  return decode(bytes, name, stbi_load_from_callbacks);
}

FullDepthImage decode_full_depth(std::string_view bytes, const std::string& name) {
  constexpr std::size_t bit_depth_at = 24;
  if (bytes.starts_with(png::signature) && bytes.size() > bit_depth_at && bytes[bit_depth_at] == 16) {
    return decode(bytes, name, stbi_load_16_from_callbacks);
  }
  return decode_image(bytes, name);
}

TextureImage decode_texture(std::string_view bytes, const std::string& name) {
  if (is_hdr(bytes)) return made_finite(decode(bytes, name, stbi_loadf_from_callbacks));
  if (bytes.starts_with(exr_signature)) {
    image_size(bytes, name);
    return made_finite(decode_exr(bytes, name));
  }
  FullDepthImage image = decode_full_depth(bytes, name);
  return std::visit([](auto& grid) { return TextureImage(std::move(grid)); }, image);
}

std::string read_image_file(const std::filesystem::path& path) {
  return read_file(path, limits::image_file_bytes);
}

Image read_image(const std::filesystem::path& path) {
  return decode_image(read_image_file(path), path.string());
}

}  // namespace kiln
