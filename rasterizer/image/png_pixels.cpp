#include "rasterizer/image/png_pixels.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>

#include "rasterizer/image/large_grid.hpp"

namespace kiln::png {
namespace {

// A filter predicts each pixel from those to its left, above it and at that corner, so a row can be decoded
// only one pixel after another.
// But four rows can go side by side in one vector, each a pixel behind the row above.
constexpr int lanes = 4, lag = lanes - 1;
using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
using Pixels [[gnu::vector_size(16)]] = std::uint32_t;

constexpr std::uint8_t none = 0, sub = 1, up = 2, average = 3, paeth = 4;

std::uint32_t word_at(const char* bytes) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

Bytes min(Bytes a, Bytes b) { return a < b ? a : b; }
Bytes max(Bytes a, Bytes b) { return a > b ? a : b; }

// Whichever neighbour is nearest to left + above − corner, worked out without leaving 8 bits.
// The corner can win only if it lies between the other two.
Bytes nearest(Bytes left, Bytes above, Bytes corner) {
  const Bytes to_left = max(above, corner) - min(above, corner),
              to_above = max(left, corner) - min(left, corner);
  const Bytes near = min(to_left, to_above), to_corner = max(to_left, to_above) - near;
  const auto between = (left <= corner) ^ (above <= corner);
  return (between & (to_corner < near)) ? corner : to_left <= to_above ? left : above;
}

// Four rows, and the last of the four before. Each has room for `lag` pixels beyond both of its ends.
class Band {
 public:
  Band(int width, int channels)
      : width_(width), channels_(channels), pixels_(std::size_t{lanes + 1} * (width + 2 * lag)) {}

  Rgba8* row(int lane) { return &pixels_[(lane + 1) * (width_ + 2 * lag) + lag]; }

  // Each row starts with its filter. Returns false if that is unknown.
  bool unfilter(const std::array<const char*, lanes>& rows) {
    std::copy_n(row(lanes - 1), width_, row(-1));
    Bytes filter{};
    std::uint8_t hardest = none;
    for (int i = 0; i < 4 * lanes; ++i) filter[i] = rows[i / 4][0];
    for (const char* stored : rows) hardest = std::max(hardest, static_cast<std::uint8_t>(*stored));
    const Bytes is_sub = Bytes(filter == sub), is_up = Bytes(filter == up);
    const Bytes is_average = Bytes(filter == average), is_paeth = Bytes(filter == paeth);

    if (std::all_of(rows.begin(), rows.end(), [](const char* stored) { return *stored == up; })) {
      for (int lane = 0; lane < lanes; ++lane) add_row_above(rows[lane] + 1, row(lane - 1), row(lane));
      return true;
    }
    const auto simple = [=](Bytes left, Bytes above, Bytes) { return (left & is_sub) | (above & is_up); };
    const auto any = [=](Bytes left, Bytes above, Bytes corner) {
      const Bytes mean = (left & above) + ((left ^ above) >> 1);
      return simple(left, above, corner) | (mean & is_average) | (nearest(left, above, corner) & is_paeth);
    };
    hardest <= up ? sweep(rows, simple) : sweep(rows, any);
    return hardest <= paeth;
  }

 private:
  std::uint32_t added_alpha() const {
    return channels_ == 3 ? std::bit_cast<std::uint32_t>(Rgba8{0, 0, 0, 255}) : 0;
  }

  // The filter that kiln writes looks only upwards, so four pixels of one row can go side by side.
  void add_row_above(const char* stored, const Rgba8* above, Rgba8* out) const {
    const std::ptrdiff_t width = width_, channels = channels_;
    const std::uint32_t alpha = added_alpha();
    for (std::ptrdiff_t x = 0; x < width; x += lanes) {
      const auto load = [&](int lane) { return word_at(stored + (x + lane) * channels); };
      Bytes prediction;
      std::memcpy(&prediction, above + x, sizeof prediction);
      const Pixels done = Pixels(Bytes(Pixels{load(0), load(1), load(2), load(3)}) + prediction) | alpha;
      std::memcpy(out + x, &done, sizeof done);
    }
  }

  // With three channels, each pixel's fourth byte is its neighbour's, and is then made opaque.
  template <class Predict>
  void sweep(const std::array<const char*, lanes> rows, Predict predict) {
    const std::ptrdiff_t width = width_, channels = channels_;
    const std::uint32_t alpha = added_alpha();
    const Rgba8* top = row(-1);
    const std::array out{row(0), row(1), row(2), row(3)};
    Pixels left{}, corner{};
    for (std::ptrdiff_t x = 0; x < width + lag; ++x) {
      const auto load = [&](int lane) { return word_at(rows[lane] + 1 + (x - lane) * channels); };
      Pixels stored{load(0), load(1), load(2), load(3)};
      if (x < lag) [[unlikely]]
        stored &= Pixels(Pixels{0, 1, 2, 3} <= static_cast<std::uint32_t>(x));  // Not yet begun.
      const Pixels above =
          __builtin_shufflevector(Pixels{}, left, 3, 4, 5, 6) | Pixels{std::bit_cast<std::uint32_t>(top[x])};
      left = Pixels(Bytes(stored) + predict(Bytes(left), Bytes(above), Bytes(corner)));
      corner = above;
      const auto done = std::bit_cast<std::array<Rgba8, lanes>>(left | alpha);
      for (int lane = 0; lane < lanes; ++lane) out[lane][x - lane] = done[lane];
    }
  }

  int width_, channels_;
  std::vector<Rgba8> pixels_;
};

// The pixel data, which `joined` holds if it came in several chunks.
std::string_view pixel_stream(const std::vector<Chunk>& chunks, std::string& joined) {
  std::vector<std::string_view> parts;
  std::size_t size = 0;
  for (const Chunk& chunk : chunks) {
    if (chunk.type == "IDAT") size += parts.emplace_back(chunk.data).size();
  }
  if (parts.size() == 1) return parts[0];
  joined.reserve(size);
  for (const std::string_view part : parts) joined += part;
  return joined;
}

}  // namespace

std::optional<std::size_t> inflate(std::string_view stream, char* out, std::size_t capacity) {
  const auto state = std::make_unique_for_overwrite<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = ISAL_ZLIB;
  state->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(stream.data()));
  state->avail_in = stream.size();
  state->next_out = reinterpret_cast<std::uint8_t*>(out);
  state->avail_out = capacity;
  if (isal_inflate_stateless(state.get()) != ISAL_DECOMP_OK) return std::nullopt;
  return state->total_out;
}

std::optional<Image> decode_if_plain(const std::vector<Chunk>& chunks) {
  using namespace std::string_view_literals;
  const std::string_view header = chunks[0].data, format = header.substr(8);
  const int channels = format == "\x08\x02\0\0\0"sv ? 3 : format == "\x08\x06\0\0\0"sv ? 4 : 0;
  if (channels == 0 || find(chunks, "tRNS")) return std::nullopt;

  const int width = static_cast<int>(read_big_endian(header));
  const int height = static_cast<int>(read_big_endian(header.substr(4)));
  const std::size_t stride = 1 + channels * width, size = stride * height;

  // Fresh memory is slow, so the rows are inflated into the far end of the image itself, where decoding from
  // the near end never catches up with them.
  // The margins are for Band, which reads a few pixels beyond the rows.
  constexpr std::size_t margin = lanes;
  const std::size_t count = static_cast<std::size_t>(width) * height, room = count + height + 2 * margin;
  Image image = large_grid<Rgba8>(width, height, room - count);
  char* const stored = reinterpret_cast<char*>(&image.pixels[room - margin]) - size;
  std::string joined;
  if (inflate(pixel_stream(chunks, joined), stored, size) != size) return std::nullopt;

  Band band(width, channels);
  for (int top = 0; top < height; top += lanes) {
    const auto row = [&](int lane) { return stored + std::min(top + lane, height - 1) * stride; };
    if (!band.unfilter({row(0), row(1), row(2), row(3)})) return std::nullopt;
    for (int lane = 0; lane < std::min(lanes, height - top); ++lane) {
      std::copy_n(band.row(lane), width, &image.at(0, top + lane));
    }
  }
  image.pixels.resize(count);
  return image;
}

}  // namespace kiln::png
