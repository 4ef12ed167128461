#pragma once

#include <functional>
#include <string>

#include "rasterizer/image/image.hpp"

namespace kiln {

// Makes a run of frames with their three steps overlapped. Only a few frames exist at once, however many
// there are in all. An exception from any step stops the run and is thrown from run().
//
// The caller keeps the frames, in `slots` places. No two that are under way share one.
struct FrameSteps {
  using Step = std::function<void(std::size_t frame, std::size_t slot)>;
  Step draw;    // One frame at a time, in order.
  Step encode;  // Several frames at once.
  Step write;   // One frame at a time, in order.

  // Enough to keep every thread busy, unless the frames are very large.
  static std::size_t slots_for(std::size_t bytes_per_frame);
  void run(std::size_t frames, std::size_t slots) const;
};

// The same, for frames that are one image each.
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
