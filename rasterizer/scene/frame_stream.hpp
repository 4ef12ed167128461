#pragma once

#include <functional>
#include <string>

#include "rasterizer/image/image.hpp"

namespace kiln {

// Makes a run of frames with their three steps overlapped. Only a few frames exist at once, however many
// there are in all. An exception from any step stops the run and is thrown from run().
struct FrameStream {
  // One frame at a time, in order. The image holds an earlier frame, whose memory can be reused.
  std::function<void(std::size_t frame, Image&)> draw;
  // Several frames at once. Optional.
  std::function<std::string(const Image&)> encode;
  // One frame at a time, in order.
  std::function<void(std::size_t frame, const Image&, std::string& encoded)> write;

  void run(std::size_t frames, std::size_t pixels_per_frame) const;
};

}  // namespace kiln
