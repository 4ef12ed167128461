// --view and --range.
#pragma once

#include "rasterizer/inspect/debug_view.hpp"
#include "tools/cli/command.hpp"

namespace kiln::cli {

struct ViewOptions {
  std::vector<DebugView> chosen;
  std::optional<ValueRange> range;

  void declare(Arguments& arguments);
  // Throws Error for options that do not go together.
  void check(bool writes_npy) const;
  // Those chosen, with their range, or else the ordinary picture.
  std::vector<DebugView> all() const;
};

// Says on stderr what the colours of a view's first frame mean.
void print_key(const DebugView& view, const ViewFrame& frame, bool is_animation);

}  // namespace kiln::cli
