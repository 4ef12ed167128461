// Whether two renderers drew the same picture, and so did the same work.
#pragma once

#include "rasterizer/image/image.hpp"

namespace kiln::bench {

struct Disagreement {
  // The mean over pixels of the largest difference in a channel, in levels of 255.
  double mean = 0;
  // The share of pixels that neither rounding nor an edge moved by one pixel explains.
  double strays = 0;

  bool is_noise() const { return mean <= 1.5 && strays <= 0.001; }
};

Disagreement disagreement(const Image& a, const Image& b);

}  // namespace kiln::bench
