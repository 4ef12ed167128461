// The layout is that of ITU-T T.81, annex B.
#include "rasterizer/image/jpeg_tables.hpp"

#include <fmt/core.h>

#include "rasterizer/core/error.hpp"

namespace kiln::jpeg {
namespace {

// A marker is 0xff and one of these. Any number of 0xff may pad it.
constexpr int huffman_tables = 0xc4, first_restart = 0xd0, start_of_image = 0xd8, end_of_image = 0xd9;

// In a scan's data, 0xff 0x00 stands for 0xff.
bool has_segment(int marker) { return marker != 0 && (marker < first_restart || marker > end_of_image); }

// Zero past the end, as stb_image reads it.
std::size_t byte_at(std::string_view bytes, std::size_t at) {
  return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
}

// Each table is its number, how many codes it has of each length from 1 to 16, and a byte for each code.
bool tables_fit(std::string_view file, std::size_t at, std::size_t end) {
  while (at < end) {
    std::size_t codes = 0;
    for (int length = 1; length <= 16; ++length) codes += byte_at(file, at + length);
    if (codes > 256) return false;
    at += 17 + codes;
  }
  return true;
}

}  // namespace

void check_tables(std::string_view file, const std::string& name) {
  std::size_t at = file.find_first_not_of('\xff');
  if (at == 0 || byte_at(file, at) != start_of_image) return;
  while ((at = file.find_first_not_of('\xff', file.find('\xff', at))) != std::string_view::npos) {
    const int marker = static_cast<int>(byte_at(file, at++));
    if (marker == end_of_image) return;
    if (!has_segment(marker)) continue;
    const std::size_t end = at + 256 * byte_at(file, at) + byte_at(file, at + 1);
    if (marker == huffman_tables && !tables_fit(file, at + 2, end)) {
      throw Error({name}, fmt::format("the JPEG is damaged: a Huffman table at byte {} is too long", at));
    }
    at = end;
  }
}

}  // namespace kiln::jpeg
