#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rasterizer/core/vector.hpp"
#include "rasterizer/image/tolerance.hpp"

namespace kiln {

// A scene file's [check] table: what `kiln check` renders, and what it accepts.
struct CheckSettings {
  std::string name;  // Of the baselines. By default the scene file's.
  std::vector<double> times{0};
  std::optional<ivec2> size;  // In place of the image's, to keep baselines small.
  Tolerance tolerance;
  bool skip = false;
};

}  // namespace kiln
