// PNG files of any kind, built without kiln's encoder.
#pragma once

#include <string>
#include <vector>

#include "rasterizer/image/png_chunks.hpp"

namespace kiln::test {

struct PngRecipe {
  enum Type { grey = 0, rgb = 2, palette = 3, rgba = 6 };
  unsigned width = 1, height = 1;
  Type type = rgba;
  int bits = 8;
  bool interlaced = false;
  std::vector<int> rows;  // Each row's filter type, then its bytes. At most 65535 in all.
  std::string colors;     // The palette.
};

// A zlib stream of one uncompressed block.
inline std::string stored_stream(const std::vector<int>& bytes) {
  const std::size_t size = bytes.size();
  std::string stream = "\x78\x01\x01";
  for (const std::size_t byte : {size, size >> 8, ~size, ~size >> 8}) stream += static_cast<char>(byte);
  unsigned sum = 1, sum_of_sums = 0;
  for (const int byte : bytes) {
    stream += static_cast<char>(byte);
    sum = (sum + byte) % 65521;
    sum_of_sums = (sum_of_sums + sum) % 65521;
  }
  return stream + png::big_endian(sum_of_sums << 16 | sum);
}

inline std::string build_png(const PngRecipe& recipe) {
  std::string header = png::big_endian(recipe.width) + png::big_endian(recipe.height);
  for (const int field : {recipe.bits, int{recipe.type}, 0, 0, int{recipe.interlaced}}) {
    header += static_cast<char>(field);
  }
  const std::string stream = stored_stream(recipe.rows);
  std::vector<png::Chunk> chunks{{"IHDR", header}, {"IDAT", stream}, {"IEND", ""}};
  if (recipe.type == PngRecipe::palette) chunks.insert(chunks.begin() + 1, {"PLTE", recipe.colors});
  return png::join(chunks);
}

}  // namespace kiln::test
