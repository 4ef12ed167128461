#pragma once

#include <optional>
#include <vector>

namespace kiln {

// A rectangle of pixels. (0, 0) is the top-left one.
struct Region {
  int x = 0, y = 0, width = 0, height = 0;
  bool operator==(const Region&) const = default;
};

// How far two images may be apart and still match. The default is not at all.
struct Tolerance {
  // A pixel counts as different if any channel is off by more than this. 255 is full scale at any bit depth.
  double threshold = 0;
  std::vector<Region> ignore;

  // Every limit that is given must hold. With none, no pixel may differ.
  std::optional<int> max_pixels;
  std::optional<double> max_percent;  // Of the pixels that are not ignored.
  std::optional<double> min_ssim;
};

}  // namespace kiln
