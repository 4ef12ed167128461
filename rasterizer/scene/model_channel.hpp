#pragma once

#include <vector>

#include "rasterizer/scene/model.hpp"

namespace kiln {

// The channel's numbers at a time. A rotation may need normalising.
std::vector<double> sample_channel(const Channel& channel, double time);

}  // namespace kiln
