#include "tools/cli/frame_output.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/core/error.hpp"
#include "rasterizer/core/limits.hpp"
#include "rasterizer/image/apng.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/image/png_chunks.hpp"

namespace kiln::cli {
namespace {

constexpr std::string_view signature("Software\0kiln", 13);

std::string signed_png(const Image& image) {
  return png::with_chunks(encode_png(image), {{"tEXt", signature}});
}

template <class Test>
bool is_sound_png(const std::filesystem::path& path, const Test& also) {
  try {
    return also(png::split(read_file(path), path.string()));
  } catch (const Error&) {
    return false;
  }
}

class FrameFiles : public FrameOutput {
 public:
  FrameFiles(OutputPattern pattern, std::filesystem::path input)
      : pattern_(std::move(pattern)), input_(std::move(input)) {
    if (!pattern_.is_numbered()) stream_.emplace(pattern_.path(input_));
  }

  std::string encode(const Image& image) const override {
    return pattern_.format() == Format::rgba ? "" : signed_png(image);
  }

  void write(int frame, const Image& image, std::string& encoded) override {
    const std::string_view raw(reinterpret_cast<const char*>(image.pixels.data()),
                               image.pixels.size() * sizeof(Rgba8));
    const std::string_view bytes = pattern_.format() == Format::rgba ? raw : encoded;
    if (stream_) {
      stream_->write(bytes);
    } else {
      write_file(pattern_.path(input_, frame), bytes);
    }
  }

  void finish() override {
    if (stream_) stream_->commit();
  }

 private:
  OutputPattern pattern_;
  std::filesystem::path input_;
  std::optional<OutputFile> stream_;
};

class AnimatedPng : public FrameOutput {
 public:
  AnimatedPng(const std::filesystem::path& path, int frames, double fps) : writer_(path, frames, fps) {}

  std::string encode(const Image& image) const override { return ApngWriter::encode(image).png; }
  void write(int, const Image&, std::string& encoded) override { writer_.append({std::move(encoded)}); }
  void finish() override { writer_.finish(); }

 private:
  ApngWriter writer_;
};

class SpriteSheet : public FrameOutput {
 public:
  SpriteSheet(std::filesystem::path path, int width, int height)
      : path_(std::move(path)), sheet_(width, height) {}

  void write(int, const Image& image, std::string&) override {
    const int columns = sheet_.width / image.width;
    const int left = cells_ % columns * image.width;
    const int top = cells_ / columns * image.height;
    ++cells_;
    for (int y = 0; y < image.height; ++y)
      std::copy_n(&image.at(0, y), image.width, &sheet_.at(left, top + y));
  }
  void finish() override { write_file(path_, signed_png(sheet_)); }

 private:
  std::filesystem::path path_;
  Image sheet_;
  int cells_ = 0;  // Filled so far.
};

}  // namespace

std::unique_ptr<FrameOutput> frame_files(const OutputPattern& pattern, const std::filesystem::path& input) {
  return std::make_unique<FrameFiles>(pattern, input);
}

std::unique_ptr<FrameOutput> animated_png(const std::filesystem::path& path, int frames, double fps) {
  return std::make_unique<AnimatedPng>(path, frames, fps);
}

std::unique_ptr<FrameOutput> sprite_sheet(const std::filesystem::path& path, int columns, int rows,
                                          int cell_width, int cell_height) {
  if (columns > limits::texture_side / cell_width || rows > limits::texture_side / cell_height) {
    throw Error(
        fmt::format("a sheet of {}x{} cells of {}x{} pixels is past the limit of {} pixels a side; choose a "
                    "smaller --size, "
                    "or write frames with -o f_###.png",
                    columns, rows, cell_width, cell_height, limits::texture_side));
  }
  return std::make_unique<SpriteSheet>(path, columns * cell_width, rows * cell_height);
}

bool is_finished(const std::filesystem::path& path, Format format, int width, int height, int frames) {
  if (!std::filesystem::is_regular_file(path)) return false;
  if (format == Format::npy)
    return read_file(path).substr(0, 128).find(fmt::format("({}, {}", height, width)) != std::string::npos;
  if (format == Format::rgba)
    return std::filesystem::file_size(path) == sizeof(Rgba8) * width * height * frames;
  return is_sound_png(path, [&](const std::vector<png::Chunk>& chunks) {
    const auto starts_frame = [](const png::Chunk& chunk) { return chunk.type == "fcTL"; };
    return chunks.front().data.starts_with(png::big_endian(width) + png::big_endian(height)) &&
           (format == Format::png || std::count_if(chunks.begin(), chunks.end(), starts_frame) == frames);
  });
}

bool is_from_elsewhere(const std::filesystem::path& path) {
  const auto is_signed = [](const std::vector<png::Chunk>& chunks) {
    return png::find(chunks, "tEXt", signature).has_value();
  };
  std::error_code missing;
  return std::filesystem::is_regular_file(path, missing) && !is_sound_png(path, is_signed);
}

}  // namespace kiln::cli
