#pragma once

#include "rasterizer/core/color.hpp"
#include "rasterizer/image/image.hpp"
#include "tools/bench/gl/context.hpp"

namespace kiln::bench {

// An sRGB framebuffer. Nearer is greater in its depth buffer.
class Target {
 public:
  Target(int width, int height, int samples, bool has_depth);

  void clear(const Color& background) const;
  // Resolves the samples and waits for the pixels, which come bottom row first.
  void read(Image& image) const;

 private:
  int width_, height_;
  GLuint drawn_, resolved_;
};

}  // namespace kiln::bench
