#include "rasterizer/image/image_file.hpp"

#include <cstring>
#include <random>
#include <set>
#include <sstream>

#include "rasterizer/core/error.hpp"
#include "rasterizer/image/apng.hpp"
#include "rasterizer/image/npy.hpp"
#include "rasterizer/image/png_pixels.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/png_builder.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>
#include <stb_image_write.h>

using namespace kiln;
using test::build_png;
using test::PngRecipe;

namespace {

Image noise(int width, int height, bool opaque) {
  std::mt19937 random(width * 1000 + height);
  const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
  Image image(width, height);
  for (Rgba8& pixel : image.pixels) pixel = {byte(), byte(), byte(), opaque ? std::uint8_t{255} : byte()};
  return image;
}

void append_to_string(void* file, void* bytes, int size) {
  static_cast<std::string*>(file)->append(static_cast<char*>(bytes), size);
}

int color_type(const std::string& file) { return png::split(file, "")[0].data[9]; }

}  // namespace

TEST_CASE("a PNG gives back the pixels that went in, and has alpha only when it needs it") {
  for (const auto& [width, height] : {std::pair{1, 1}, {1, 70}, {67, 1}, {33, 21}, {700, 500}}) {
    Image image = noise(width, height, true);
    CHECK(color_type(encode_png(image)) == PngRecipe::rgb);
    CHECK(decode_image(encode_png(image), "") == image);
    image.pixels.back().a = 254;
    CHECK(color_type(encode_png(image)) == PngRecipe::rgba);
    CHECK(decode_image(encode_png(image), "") == image);
  }
  const Image incompressible = noise(300, 300, false);
  CHECK(decode_image(encode_png(incompressible), "") == incompressible);
}

TEST_CASE("a PNG's bytes do not depend on where the encoder's memory lies") {
  Image image(16, 12, {7, 7, 7, 255});
  for (int i = 0; i < 12; ++i) image.at(i, i) = {std::uint8_t(i), 0, 0, 255};
  std::vector<std::unique_ptr<char[]>> ballast;
  std::set<std::string> files;
  for (int i = 0; i < 3000; ++i) {
    ballast.push_back(std::make_unique_for_overwrite<char[]>(1 << 16));
    files.insert(encode_png(image));
  }
  CHECK(files.size() == 1);
}

TEST_CASE("the fast decoder agrees with stb_image on every filter") {
  const unsigned row_width = GENERATE(1, 2, 3, 70);
  std::mt19937 random(row_width);
  for (const PngRecipe::Type type : {PngRecipe::rgb, PngRecipe::rgba}) {
    // Small steps make ties for the Paeth filter, and large ones make sums wrap.
    for (const unsigned range : {3, 256}) {
      PngRecipe recipe{.width = row_width, .height = 203, .type = type};
      for (unsigned y = 0; y < recipe.height; ++y) {
        recipe.rows.push_back(static_cast<int>(random() % (y < 50 ? 3 : 5)));
        for (unsigned i = 0; i < row_width * (type == PngRecipe::rgb ? 3 : 4); ++i)
          recipe.rows.push_back(random() % range);
      }
      const std::string file = build_png(recipe);
      int width = 0, height = 0, channels = 0;
      stbi_uc* reference = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), file.size(),
                                                 &width, &height, &channels, 4);
      const Image image = png::decode_if_plain(png::split(file, "")).value();
      CHECK(std::memcmp(image.pixels.data(), reference, 4 * image.pixels.size()) == 0);
      stbi_image_free(reference);
    }
  }
}

TEST_CASE("an image cut short at any byte is refused") {
  const Image image = noise(9, 7, true);
  const std::string format = GENERATE("png", "jpeg", "bmp", "tga");
  std::string file;
  if (format == "png") file = encode_png(image);
  if (format == "jpeg") stbi_write_jpg_to_func(append_to_string, &file, 9, 7, 4, image.pixels.data(), 90);
  if (format == "bmp") stbi_write_bmp_to_func(append_to_string, &file, 9, 7, 4, image.pixels.data());
  if (format == "tga") stbi_write_tga_to_func(append_to_string, &file, 9, 7, 4, image.pixels.data());

  CHECK(decode_image(file, "").width == 9);
  if (format != "jpeg") CHECK(decode_image(file, "") == image);
  for (std::size_t size = 0; size < file.size(); ++size) {
    CAPTURE(format, size);
    REQUIRE_THROWS_WITH(decode_image(file.substr(0, size), "cut"), ContainsText("cut: "));
  }
}

TEST_CASE("a PNG with any damaged byte is refused") {
  const std::string sound = encode_png(noise(6, 5, false));
  for (std::size_t at = 0; at < sound.size(); ++at) {
    std::string file = sound;
    file[at] ^= 0x10;
    CAPTURE(at);
    REQUIRE_THROWS_AS(decode_image(file, ""), Error);
  }
}

TEST_CASE("damaged pixels are refused even if their chunk's checksum was made afterwards") {
  const std::string sound = build_png({.rows = {0, 1, 2, 3, 4}});
  std::vector<png::Chunk> chunks = png::split(sound, "");
  std::string stream(chunks[1].data);
  stream[9] ^= 1;
  chunks[1].data = stream;
  CHECK_THROWS_WITH(decode_image(png::join(chunks), ""), ContainsText("pixels are damaged"));
}

TEST_CASE("unusable images are refused with the cause") {
  CHECK_THROWS_WITH(decode_image(build_png({.width = 100'000, .height = 100'000}), "big.png"),
                    ContainsText("big.png: the image is 100000x100000"));
  CHECK_THROWS_WITH(decode_image(build_png({.rows = std::vector<int>(60'000)}), ""), ContainsText("damaged"));
  CHECK_THROWS_WITH(decode_image("<html>", ""), ContainsText("not a PNG"));
  CHECK_THROWS_WITH(decode_image("version https://git-lfs.github.com/spec/v1\n", ""),
                    ContainsText("Git LFS"));
}

TEST_CASE("a JPEG's damaged tables are not believed") {
  const std::string sound = read_file(test::source_dir() / "tests/fuzz/seeds/image/rgb.jpg");
  const std::size_t tables = sound.find("\xff\xc4");
  REQUIRE(decode_image(sound, "").width == 9);
  CHECK_THROWS_WITH(decode_image(std::string(sound).replace(tables + 5, 16, 16, '\xff'), "a.jpg"),
                    ContainsText("a.jpg: the JPEG is damaged: a Huffman table"));
  // Inside a comment, the same bytes mean nothing.
  const std::string comment = std::string("\xff\xfe\0\x1a\xff\xc4\0\x16", 8) + std::string(20, '\xff');
  CHECK(decode_image(std::string(sound).insert(2, comment), "") == decode_image(sound, ""));
}

TEST_CASE("a JPEG without a scan does not show what was in memory") {
  const std::string sound = read_file(test::source_dir() / "tests/fuzz/seeds/image/rgb.jpg");
  decode_image(sound, "");
  const Image image = decode_image(sound.substr(0, sound.find("\xff\xda")) + "\xff\xd9", "");
  CHECK(image == Image(9, 5, {0, 135, 0, 255}));  // Y, Cb and Cr are all 0.
}

TEST_CASE("a PNG's first chunk of pixels may be empty") {
  const std::string file = build_png({.type = PngRecipe::grey, .rows = {0, 7}});
  std::vector<png::Chunk> chunks = png::split(file, "");
  chunks.insert(chunks.begin() + 1, {"IDAT", ""});
  CHECK(decode_image(png::join(chunks), "") == Image(1, 1, {7, 7, 7, 255}));
}

TEST_CASE("an index past the end of the palette is black") {
  const std::string file =
      build_png({.width = 2, .type = PngRecipe::palette, .rows = {0, 0, 200}, .colors = "abc"});
  CHECK(decode_image(file, "").pixels == std::vector<Rgba8>{{'a', 'b', 'c', 255}, {0, 0, 0, 255}});
}

TEST_CASE("a 16-bit PNG can keep its depth") {
  const std::string file = build_png({.type = PngRecipe::grey, .bits = 16, .rows = {0, 0x12, 0x34}});
  CHECK(std::get<Image16>(decode_full_depth(file, "")) == Image16(1, 1, {0x1234, 0x1234, 0x1234, 0xffff}));
  CHECK(decode_image(file, "") == Image(1, 1, {0x12, 0x12, 0x12, 255}));
}

TEST_CASE("an APNG holds its frames in order, and appears only when finished") {
  const test::TempDir folder;
  const Image first = noise(5, 4, true), second = noise(5, 4, false);
  ApngWriter writer(folder / "a.apng", 2, 12.5);
  writer.append(ApngWriter::encode(first));
  writer.append(ApngWriter::encode(second));
  CHECK(!exists(folder / "a.apng"));
  writer.finish();

  const std::string file = read_file(folder / "a.apng");
  const std::vector<png::Chunk> chunks = png::split(file, "");
  std::string types;
  for (const png::Chunk& chunk : chunks) types.append(chunk.type).append(" ");
  REQUIRE(types == "IHDR acTL fcTL IDAT fcTL fdAT IEND ");
  CHECK(chunks[1].data == std::string_view("\0\0\0\2\0\0\0\0", 8));
  CHECK(chunks[4].data.substr(20, 4) == std::string_view("\0\2\0\31", 4));  // 2/25 of a second.
  CHECK(png::read_big_endian(chunks[5].data) == 2);
  CHECK(decode_image(file, "") == first);
  CHECK(decode_image(png::join({chunks[0], {"IDAT", chunks[5].data.substr(4)}, chunks[6]}), "") == second);
}

TEST_CASE("a .npy file states its type and shape, and aligns its values") {
  const std::string file = encode_npy(std::vector<float>(24, 1), 4, 2);
  CHECK_THAT(file, ContainsText("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 4, 3), }"));
  CHECK(file.size() == 128 + 24 * 4);
  CHECK(file.substr(127, 5) == std::string("\n\0\0\x80\x3f", 5));
  CHECK_THAT(encode_npy(std::vector<std::int32_t>(8), 4, 2),
             ContainsText("'<i4', 'fortran_order': False, 'shape': (2, 4)"));
}

TEST_CASE("every kind of PNG in PngSuite decodes to the right 16-bit values", "[data]") {
  const auto data = test::data_dir();
  if (!data) return;
  const std::string table = read_file(test::source_dir() / "tests/image/pngsuite.txt");
  std::istringstream rows(table.substr(table.find('\n')));
  int compared = 0;
  std::uint32_t expected = 0;
  for (std::string name; rows >> name >> std::hex >> expected; ++compared) {
    CAPTURE(name);
    Image16 image;
    CHECK_NOTHROW(image = to_16_bits(decode_full_depth(read_file(*data / "pngsuite" / name), name)));
    CHECK(png::checksum({reinterpret_cast<const char*>(image.pixels.data()), 8 * image.pixels.size()}) ==
          expected);
  }
  CHECK(compared > 100);
}
