#pragma once

#include <string>

#include "rasterizer/pipeline/renderer.hpp"

namespace kiln::cli {

// What --stats prints about one input.
struct RenderStats {
  int frames = 0;
  double load_seconds = 0;
  double frames_seconds = 0;  // From the first frame's start to the last byte written.
  // Summed over the frames.
  double scene_seconds = 0;
  FrameStats pipeline;

  void print(const std::string& input, const RenderOptions& options) const;
};

}  // namespace kiln::cli
