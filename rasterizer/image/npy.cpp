#include "rasterizer/image/npy.hpp"

#include <fmt/core.h>

#include <bit>
#include <stdexcept>

namespace kiln {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class Value>
std::string encode(std::span<const Value> values, int width, int height, const char* type) {
  const std::size_t pixels = static_cast<std::size_t>(width) * height;
  if (pixels == 0 || values.empty() || values.size() % pixels != 0) {
    throw std::invalid_argument("encode_npy: the values do not fill the image");
  }
  const std::size_t channels = values.size() / pixels;
  const std::string fields =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}{}), }}", type, height, width,
                  channels > 1 ? fmt::format(", {}", channels) : "");
  // Format 1.0, then the length of the fields: 118 with padding, so that the values start at byte 128.
  std::string file("\x93NUMPY\x01\x00\x76\x00", 10);
  file += fmt::format("{:117}\n", fields);
  file.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  return file;
}

}  // namespace

std::string encode_npy(std::span<const float> values, int width, int height) {
  return encode(values, width, height, "<f4");
}

std::string encode_npy(std::span<const std::int32_t> values, int width, int height) {
  return encode(values, width, height, "<i4");
}

}  // namespace kiln
