#include "tools/cli/frame_output.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/core/error.hpp"
#include "rasterizer/core/limits.hpp"
#include "rasterizer/image/apng.hpp"
#include "rasterizer/image/image_file.hpp"
#include "tools/cli/earlier_output.hpp"

namespace kiln::cli {
namespace {

class FrameFiles : public FrameOutput {
 public:
  FrameFiles(OutputPattern pattern, std::filesystem::path input, const JobStamp& stamp, bool is_resumable)
      : pattern_(std::move(pattern)),
        input_(std::move(input)),
        stamp_(stamp),
        writes_receipts_(is_resumable && pattern_.format() != Format::png) {
    if (!pattern_.is_numbered()) file_.emplace(pattern_.path(input_));
  }

  std::string encode(const ViewFrame& view) const override {
    if (pattern_.format() == Format::npy) return view.to_npy();
    if (pattern_.format() == Format::exr) return view.to_exr();
    return pattern_.format() == Format::rgba ? "" : encode_png(view.picture);
  }

  void write(int frame, const ViewFrame& view, std::string& encoded) override {
    const Image& image = view.picture;
    if (pattern_.is_numbered()) file_.emplace(pattern_.path(input_, frame));
    if (pattern_.format() == Format::png) {
      file_->write(signed_png(encoded, stamp_.of_frame(frame)));
    } else if (pattern_.format() == Format::rgba) {
      file_->write({reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Rgba8)});
    } else {
      file_->write(encoded);
    }
    if (pattern_.is_numbered()) commit(pattern_.path(input_, frame), stamp_.of_frame(frame));
  }

  void finish() override {
    if (!pattern_.is_numbered()) commit(pattern_.path(input_), stamp_.of_all());
  }

 private:
  void commit(const std::filesystem::path& path, const std::string& stamp) {
    writes_receipts_ ? commit_with_receipt(*file_, path, stamp) : file_->commit();
  }

  OutputPattern pattern_;
  std::filesystem::path input_;
  const JobStamp& stamp_;
  bool writes_receipts_;
  std::optional<OutputFile> file_;
};

class AnimatedPng : public FrameOutput {
 public:
  AnimatedPng(const std::filesystem::path& path, int frames, double fps, std::string stamp)
      : stamp_(std::move(stamp)), writer_(path, frames, fps) {}

  std::string encode(const ViewFrame& view) const override { return ApngWriter::encode(view.picture).png; }
  void write(int, const ViewFrame&, std::string& encoded) override { writer_.append({std::move(encoded)}); }
  void finish() override { sign_and_finish(writer_, stamp_); }

 private:
  std::string stamp_;
  ApngWriter writer_;
};

class SpriteSheet : public FrameOutput {
 public:
  SpriteSheet(std::filesystem::path path, int width, int height, std::string stamp)
      : path_(std::move(path)), stamp_(std::move(stamp)), sheet_(width, height) {}

  void write(int, const ViewFrame& view, std::string&) override {
    const Image& image = view.picture;
    const int columns = sheet_.width / image.width;
    const int left = cells_ % columns * image.width;
    const int top = cells_ / columns * image.height;
    ++cells_;
    for (int y = 0; y < image.height; ++y)
      std::copy_n(&image.at(0, y), image.width, &sheet_.at(left, top + y));
  }
  void finish() override { write_file(path_, signed_png(encode_png(sheet_), stamp_)); }

 private:
  std::filesystem::path path_;
  std::string stamp_;
  Image sheet_;
  int cells_ = 0;  // Filled so far.
};

}  // namespace

std::unique_ptr<FrameOutput> frame_files(const OutputPattern& pattern, const std::filesystem::path& input,
                                         const JobStamp& stamp, bool is_resumable) {
  return std::make_unique<FrameFiles>(pattern, input, stamp, is_resumable);
}

std::unique_ptr<FrameOutput> animated_png(const std::filesystem::path& path, int frames, double fps,
                                          const std::string& stamp) {
  return std::make_unique<AnimatedPng>(path, frames, fps, stamp);
}

std::unique_ptr<FrameOutput> sprite_sheet(const std::filesystem::path& path, int columns, int rows,
                                          int cell_width, int cell_height, const std::string& stamp) {
  if (columns > limits::texture_side / cell_width || rows > limits::texture_side / cell_height) {
    throw Error(
        fmt::format("a sheet of {}x{} cells of {}x{} pixels is past the limit of {} pixels a side; choose a "
                    "smaller --size, or write frames with -o f_###.png",
                    columns, rows, cell_width, cell_height, limits::texture_side));
  }
  return std::make_unique<SpriteSheet>(path, columns * cell_width, rows * cell_height, stamp);
}

}  // namespace kiln::cli
