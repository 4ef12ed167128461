// tinyexr decodes the pixels. It trusts the sizes in a file, so they are checked first.
#include "rasterizer/image/decode_exr.hpp"

#include <fmt/core.h>
#include <tinyexr.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "rasterizer/core/error.hpp"
#include "rasterizer/core/limits.hpp"

namespace kiln {
namespace {

constexpr int absent = -1;

class ExrFile {
 public:
  ExrFile(std::string_view bytes, const std::string& name) : bytes_(bytes), name_(name) {
    EXRVersion version;
    if (ParseEXRVersionFromMemory(&version, data(), bytes.size()) != TINYEXR_SUCCESS)
      fail("its header is damaged");
    if (version.multipart || version.non_image)
      fail("files with several parts or deep pixels are not supported");
    const char* message = nullptr;
    const int status = ParseEXRHeaderFromMemory(&header_, &version, data(), bytes.size(), &message);
    FreeEXRErrorMessage(message);
    if (status == TINYEXR_ERROR_UNSUPPORTED_FORMAT)
      fail("its compression is not supported; save it with ZIP, PIZ, RLE or none");
    if (status != TINYEXR_SUCCESS) fail("its header is damaged or cut short");
    shown_ = size_of(header_.display_window);
    stored_ = size_of(header_.data_window);
  }

  ImageSize size() const { return shown_; }

  PremultipliedImage decode() {
    check_channels();
    check_chunks();
    const std::array<int, 4> sources = choose_channels();
    for (int c = 0; c < header_.num_channels; ++c) {
      if (header_.pixel_types[c] == TINYEXR_PIXELTYPE_HALF)
        header_.requested_pixel_types[c] = TINYEXR_PIXELTYPE_FLOAT;
    }
    // It only tells the order of the chunks in the file, but tinyexr would turn the picture over for it.
    header_.line_order = 0;
    Freed<EXRImage, FreeEXRImage> planes;
    planes.num_channels = header_.num_channels;  // After a failure, tinyexr frees only this many.
    const char* message = nullptr;
    const int status = LoadEXRImageFromMemory(&planes, &header_, data(), bytes_.size(), &message);
    FreeEXRErrorMessage(message);
    if (status != TINYEXR_SUCCESS) {
      InitEXRImage(&planes);  // It has been freed, but not cleared.
      fail("its pixels are damaged");
    }

    PremultipliedImage image{{shown_.width, shown_.height}};
    if (!planes.tiles)
      copy({0, 0, 0, 0, planes.width, planes.height, planes.images}, planes.width, sources, image);
    for (const EXRTile& tile : std::span(planes.tiles, planes.num_tiles))
      copy(tile, header_.tile_size_x, sources, image);
    return image;
  }

 private:
  template <class Struct, int (*release)(Struct*)>
  struct Freed : Struct {
    Freed() : Struct{} {}
    Freed(const Freed&) = delete;
    Freed& operator=(const Freed&) = delete;
    ~Freed() { release(this); }
  };

  const unsigned char* data() const { return reinterpret_cast<const unsigned char*>(bytes_.data()); }
  std::span<const EXRChannelInfo> channels() const {
    return {header_.channels, std::size_t(header_.num_channels)};
  }

  [[noreturn]] void fail(std::string_view reason) const {
    throw Error({name_}, fmt::format("cannot decode the OpenEXR image: {}", reason));
  }

  ImageSize size_of(const EXRBox2i& box) const {
    return checked_size(std::int64_t{box.max_x} - box.min_x + 1, std::int64_t{box.max_y} - box.min_y + 1,
                        name_);
  }

  void need(std::uint64_t offset, std::uint64_t count) const {
    if (offset > bytes_.size() || count > bytes_.size() - offset)
      throw Error({name_}, fmt::format("the image is cut short at byte {}", bytes_.size()));
  }

  template <class T>
  T read(std::uint64_t offset) const {
    need(offset, sizeof(T));
    T value{};
    std::memcpy(&value, data() + offset, sizeof value);
    return value;
  }

  void check_channels() const {
    for (const EXRChannelInfo& channel : channels()) {
      if (channel.x_sampling != 1 || channel.y_sampling != 1) fail("subsampled channels are not supported");
    }
    // Every channel is decoded, whether it is used or not.
    constexpr std::size_t most_values = std::size_t{4} * limits::image_side * limits::image_side;
    if (stored_.pixels() * channels().size() > most_values)
      fail(fmt::format("its {} channels pass the limit of {} values", channels().size(), most_values));
  }

  // A chunk is a tile or a few rows. A table after the header says where each one starts, from the top left.
  void check_chunks() const {
    const int compression = header_.compression_type;
    const int rows = compression == TINYEXR_COMPRESSIONTYPE_PIZ   ? 32
                     : compression == TINYEXR_COMPRESSIONTYPE_ZIP ? 16
                                                                  : 1;
    const ImageSize chunk = header_.tiled ? checked_size(header_.tile_size_x, header_.tile_size_y, name_)
                                          : ImageSize{stored_.width, rows};
    if (header_.tiled && (header_.tile_level_mode > TINYEXR_TILE_RIPMAP_LEVELS ||
                          header_.tile_rounding_mode > TINYEXR_TILE_ROUND_UP))
      fail("its header is damaged");
    std::size_t pixel_bytes = 0;
    for (const EXRChannelInfo& channel : channels())
      pixel_bytes += channel.pixel_type == TINYEXR_PIXELTYPE_HALF ? 2 : 4;

    std::uint64_t entry = 8 + std::uint64_t{header_.header_len};
    for (int y = 0; y < stored_.height; y += chunk.height) {
      for (int x = 0; x < stored_.width; x += chunk.width, entry += 8) {
        const auto start = read<std::uint64_t>(entry);
        const bool is_in_place = header_.tiled ? read<std::array<int, 4>>(start) ==
                                                     std::array{x / chunk.width, y / chunk.height, 0, 0}
                                               : read<int>(start) == header_.data_window.min_y + y;
        const std::uint64_t length_at = start + (header_.tiled ? 16 : 4),
                            length = read<std::uint32_t>(length_at);
        const std::size_t full = pixel_bytes * std::min(chunk.width, stored_.width - x) *
                                 std::min(chunk.height, stored_.height - y);
        // zlib packs the tightest, at 1,032 to 1.
        const bool is_enough =
            compression == TINYEXR_COMPRESSIONTYPE_NONE ? length == full : length > full / 10'000;
        if (!is_in_place || !is_enough) fail(fmt::format("its pixels are damaged at byte {}", start));
        need(length_at + 4, length);
      }
    }
  }

  int find(const std::string& name) const {
    const auto found =
        std::ranges::find_if(channels(), [&](const EXRChannelInfo& c) { return c.name == name; });
    return found == channels().end() ? absent : int(found - channels().begin());
  }

  std::array<int, 4> choose_channels() const {
    const auto layer = [&](const std::string& prefix) {
      return std::array{find(prefix + "R"), find(prefix + "G"), find(prefix + "B"), find(prefix + "A")};
    };
    const int alpha = find("A");
    if (channels().size() == 1) return {0, 0, 0, absent};
    if (find("R") != absent) return layer("");
    if (find("X") != absent) return {find("X"), find("Y"), find("Z"), alpha};
    if (const int grey = find("Y"); grey != absent) return {grey, grey, grey, alpha};
    for (const EXRChannelInfo& channel : channels()) {
      if (const std::string name = channel.name; name.ends_with(".R"))
        return layer(name.substr(0, name.size() - 1));
    }
    fail("it has no channels named R, G and B, or Y");
  }

  void copy(const EXRTile& tile, int stride, const std::array<int, 4>& sources, FloatImage& image) const {
    const EXRBox2i &stored = header_.data_window, &shown = header_.display_window;
    const std::int64_t left = std::int64_t{tile.offset_x} * header_.tile_size_x + stored.min_x - shown.min_x;
    const std::int64_t top = std::int64_t{tile.offset_y} * header_.tile_size_y + stored.min_y - shown.min_y;
    for (auto y = std::max<std::int64_t>(top, 0); y < std::min<std::int64_t>(top + tile.height, image.height);
         ++y) {
      for (auto x = std::max<std::int64_t>(left, 0);
           x < std::min<std::int64_t>(left + tile.width, image.width); ++x) {
        const auto value = [&, i = (y - top) * stride + (x - left)](int channel, float otherwise) {
          if (channel == absent) return otherwise;
          const void* plane = tile.images[channel];
          return header_.pixel_types[channel] == TINYEXR_PIXELTYPE_UINT
                     ? float(static_cast<const std::uint32_t*>(plane)[i])
                     : static_cast<const float*>(plane)[i];
        };
        image.at(int(x), int(y)) = {value(sources[0], 0), value(sources[1], 0), value(sources[2], 0),
                                    value(sources[3], 1)};
      }
    }
  }

  std::string_view bytes_;
  const std::string& name_;
  Freed<EXRHeader, FreeEXRHeader> header_;
  ImageSize shown_, stored_;
};

}  // namespace

ImageSize size_of_exr(std::string_view bytes, const std::string& name) { return ExrFile(bytes, name).size(); }

PremultipliedImage decode_exr(std::string_view bytes, const std::string& name) {
  return ExrFile(bytes, name).decode();
}

}  // namespace kiln
