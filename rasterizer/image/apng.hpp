#pragma once

#include <filesystem>
#include <string>

#include "rasterizer/image/image.hpp"
#include "rasterizer/image/png_chunks.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln {

// An animated PNG that loops for ever. Frames go to disk as they come, and the file appears at finish().
class ApngWriter {
 public:
  struct Frame {
    std::string png;
  };

  // The slow part, which any number of threads may do at once.
  static Frame encode(const Image& image);

  ApngWriter(const std::filesystem::path& path, int frame_count, double fps);

  // Takes `frame_count` frames of one size, in order.
  void append(const Frame& frame);
  // The chunks in `notes`, such as texts, go after the frames.
  void finish(const std::vector<png::Chunk>& notes = {});

 private:
  OutputFile file_;
  std::string header_;  // The first frame's IHDR, which starts with the width and height.
  std::string delay_;
  int frame_count_;
  int appended_ = 0;
  std::uint32_t sequence_ = 0;  // Numbers the fcTL and fdAT chunks together.
};

}  // namespace kiln
