// Image files, which models and comparisons both bring.
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/image/png_chunks.hpp"
#include "tests/fuzz/exercise.hpp"

using namespace kiln;

namespace {

// Random changes would never get past a PNG's checksums.
std::string with_right_checksums(std::string file) {
  if (!file.starts_with(png::signature)) return file;
  for (std::size_t at = png::signature.size(); at + 12 <= file.size();) {
    const std::size_t length = png::read_big_endian(std::string_view(file).substr(at));
    if (length > file.size() - at - 12) break;
    file.replace(at + 8 + length, 4, png::big_endian(png::checksum(file.substr(at + 4, 4 + length))));
    at += 12 + length;
  }
  return file;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  const std::string file = with_right_checksums(std::string(fuzz::as_text(data, size)));
  if (image_size(file, "image").pixels() > 1 << 16) return 0;  // Slow, and no different.
  decode_texture(file, "image");
  const Image image = to_8_bits(decode_full_depth(file, "image"));
  fuzz::require(decode_image(encode_png(image), "copy") == image, "an image survives being saved");
  return 0;
} catch (const Error&) {
  return 0;
}
