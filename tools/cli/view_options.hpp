// --view and --range.
#pragma once

#include "rasterizer/inspect/debug_view.hpp"
#include "tools/cli/command.hpp"

namespace kiln::cli {

struct ViewOptions {
  std::optional<DebugView> view;
  std::optional<ValueRange> range;

  void declare(Arguments& arguments);
  // Throws Error for options that do not go together.
  void check(bool writes_npy) const;
};

// Draws one input's frames as a view. It says on stderr what the first frame's colours mean.
class ViewDrawer {
 public:
  ViewDrawer(const ViewOptions& options, bool is_animation);

  const ViewFrame& draw(const PreparedScene& scene, Renderer& renderer, const Moment& moment);

 private:
  void print_key() const;

  DebugView view_;
  ViewFrame frame_;
  const bool is_animation_;
};

}  // namespace kiln::cli
