#include "rasterizer/inspect/view_job.hpp"

#include <tbb/parallel_reduce.h>

#include <stdexcept>

namespace kiln::views {

void ViewJob::start_values(int channels, float nothing) const {
  frame.channels = channels;
  frame.values.assign(std::size_t(list.width) * list.height * channels, nothing);
}

ValueRange ViewJob::finite_range() const {
  const auto widen = [&](const tbb::blocked_range<std::size_t>& part, ValueRange range) {
    for (std::size_t i = part.begin(); i < part.end(); ++i) {
      const float value = frame.values[i] + 0.0f;  // So that it cannot matter whether 0 or −0 comes first.
      if (std::isfinite(value)) range = {std::min(range.low, value), std::max(range.high, value)};
    }
    return range;
  };
  const auto join = [](ValueRange a, ValueRange b) {
    return ValueRange{std::min(a.low, b.low), std::max(a.high, b.high)};
  };
  return tbb::parallel_reduce(tbb::blocked_range<std::size_t>(0, frame.values.size()),
                              ValueRange{INFINITY, -INFINITY}, widen, join);
}

unsigned surface_lanes(const BlockReport& block) {
  unsigned lanes = block.written[0];
  if (block.alpha != Alpha::blend) return lanes;
  for (int lane = 0; lane < BlockReport::lanes; ++lane) {
    if (block.color[3][lane] < block.object->surface.cutoff) lanes &= ~(1u << lane);
  }
  return lanes;
}

const Watched& input_of(const BlockReport& block, std::string_view name) {
  for (const Watched& value : block.values) {
    if (value.kind == Watched::Kind::input && value.name == name) return value;
  }
  throw std::invalid_argument("the probe did not ask for the input " + std::string(name));
}

}  // namespace kiln::views
