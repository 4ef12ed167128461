#include "tools/bench/libpng.hpp"

#include <png.h>

#include "rasterizer/core/error.hpp"

namespace kiln::bench {

void write_with_libpng(const std::filesystem::path& path, const Image& bottom_up) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (!file) throw Error("cannot write " + path.string());
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file);
  png_set_IHDR(png, info, bottom_up.width, bottom_up.height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, info);
  png_set_filler(png, 0, PNG_FILLER_AFTER);
  for (int y = bottom_up.height - 1; y >= 0; --y) png_write_row(png, &bottom_up.at(0, y).r);
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  std::fclose(file);
}

}  // namespace kiln::bench
