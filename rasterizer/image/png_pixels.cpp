#include "rasterizer/image/png_pixels.hpp"

#include <isa-l/igzip_lib.h>

#include <bit>
#include <cstring>
#include <memory>

#include "rasterizer/image/huge_pages.hpp"

namespace kiln::png {
namespace {

// A filter predicts each byte from the same channel of three neighbours, so a pixel's channels can go
// through it side by side: in the first four lanes, at 16 bits to leave room for sums.
using Lanes [[gnu::vector_size(16)]] = std::int16_t;
using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
using Words [[gnu::vector_size(16)]] = std::uint32_t;

Lanes load(const void* pixel) {
  std::uint32_t word = 0;
  std::memcpy(&word, pixel, 4);
  return Lanes(__builtin_shufflevector(Bytes(Words{word}), Bytes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21,
                                       6, 22, 7, 23));
}

std::uint32_t pack(Lanes lanes) {
  return Words(__builtin_shufflevector(Bytes(lanes), Bytes(lanes), 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22,
                                       24, 26, 28, 30))[0];
}

// Whichever neighbour is nearest to left + above − corner. Comparing the corner with the other two's
// range gives the same choice as the specification's three distances, in fewer dependent steps.
Lanes paeth(Lanes left, Lanes above, Lanes corner) {
  const Lanes pivot = corner * 3 - above - left;
  const Lanes low = left < above ? left : above, high = left > above ? left : above;
  return pivot > low ? (high > pivot ? corner : low) : high;
}

// With three channels, the fourth lane decodes a neighbour's byte, and is then overwritten.
template <int channels, class Predict>
void unfilter(const char* in, const Rgba8* above, Rgba8* out, int width, Predict predict) {
  constexpr std::uint32_t alpha = std::bit_cast<std::uint32_t>(Rgba8{0, 0, 0, channels == 3 ? 255 : 0});
  Lanes left{}, corner{};
  for (int x = 0; x < width; ++x, in += channels) {
    const Lanes up = load(above + x);
    left = Lanes(Bytes(load(in)) + Bytes(predict(left, up, corner)));  // As bytes, so that it wraps at 256.
    corner = up;
    out[x] = std::bit_cast<Rgba8>(pack(left) | alpha);
  }
}

template <int channels>
bool unfilter_row(const char* row, const Rgba8* above, Rgba8* out, int width) {
  const auto with = [&](auto predict) {
    unfilter<channels>(row + 1, above, out, width, predict);
    return true;
  };
  switch (row[0]) {
    case 0:
      return with([](Lanes, Lanes, Lanes) { return Lanes{}; });
    case 1:
      return with([](Lanes left, Lanes, Lanes) { return left; });
    case 2:
      return with([](Lanes, Lanes up, Lanes) { return up; });
    case 3:
      return with([](Lanes left, Lanes up, Lanes) { return (left + up) >> 1; });
    case 4:
      return with([](Lanes left, Lanes up, Lanes corner) { return paeth(left, up, corner); });
    default:
      return false;
  }
}

// The pixel data, which `joined` holds if it came in several chunks.
std::string_view pixel_stream(const std::vector<Chunk>& chunks, std::string& joined) {
  std::vector<std::string_view> parts;
  std::size_t size = 0;
  for (const Chunk& chunk : chunks) {
    if (chunk.type == "IDAT") size += parts.emplace_back(chunk.data).size();
  }
  if (parts.size() == 1) return parts[0];
  joined.reserve(size);
  prefer_huge_pages(joined.data(), size);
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
  const std::unique_ptr<char, void (*)(void*)> rows(static_cast<char*>(malloc_huge(size + 1)), std::free);
  std::string joined;
  if (!rows || inflate(pixel_stream(chunks, joined), rows.get(), size) != size) return std::nullopt;
  rows.get()[size] = 0;  // The last pixel's fourth lane.

  Image image = reserve_grid<Rgba8>(width, height);
  std::vector<Rgba8> above(width), row(width);
  for (int y = 0; y < height; ++y, row.swap(above)) {
    const auto unfilter = channels == 3 ? unfilter_row<3> : unfilter_row<4>;
    if (!unfilter(rows.get() + y * stride, above.data(), row.data(), width)) return std::nullopt;
    image.pixels.insert(image.pixels.end(), row.begin(), row.end());
  }
  return image;
}

}  // namespace kiln::png
