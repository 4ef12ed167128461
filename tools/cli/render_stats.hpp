#pragma once

#include <chrono>
#include <string>
#include <utility>

#include "rasterizer/pipeline/renderer.hpp"

namespace kiln::cli {

class Stopwatch {
 public:
  // The seconds since it was made or last asked.
  double lap() {
    const Clock::time_point start = std::exchange(start_, Clock::now());
    return std::chrono::duration<double>(start_ - start).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

// What --stats prints about one input.
struct RenderStats {
  int frames = 0;
  double load_seconds = 0;
  double frames_seconds = 0;  // From the first frame's start to the last byte written.
  // Summed over the frames.
  double scene_seconds = 0;
  FrameStats pipeline;

  void add(const FrameStats& frame);
  void print(const std::string& input, const RenderOptions& options) const;
};

}  // namespace kiln::cli
