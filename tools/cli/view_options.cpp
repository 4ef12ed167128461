#include "tools/cli/view_options.hpp"

#include "rasterizer/inspect/palette.hpp"

namespace kiln::cli {

void ViewOptions::declare(Arguments& arguments) {
  const auto scale = [this](const std::string& text) {
    const auto [low, high] = parse_pair<double>(text, ",");
    range = {float(low), float(high)};
    if (!(range->low < range->high) || std::isinf(range->high - range->low))
      throw Error("LOW must be less than HIGH, and both fit a float");
  };
  arguments.group = "Views";
  arguments.handle(
      "--view", "NAME", [this](const std::string& name) { view = parse_debug_view(name); },
      "depth, normal, uv, id, wireframe, overdraw, mip, quads, tiles or watch:NAME");
  arguments.handle("--range", "LOW,HIGH", scale, "The values at the two ends of the view's colours");
}

void ViewOptions::check(bool writes_npy) const {
  if (writes_npy && !view)
    throw Error("a .npy file holds the values of a view; choose one, as in --view depth");
  if (range && !(view && view->has_scale()))
    throw Error("--range needs --view depth, overdraw, quads, tiles or watch:NAME");
}

ViewDrawer::ViewDrawer(const ViewOptions& options, bool is_animation)
    : view_(options.view.value()), is_animation_(is_animation) {
  view_.range = options.range;
}

const ViewFrame& ViewDrawer::draw(const PreparedScene& scene, Renderer& renderer, const Moment& moment) {
  render_view(scene, renderer, moment, view_, frame_);
  const bool is_first = !std::exchange(view_.may_be_absent, true);
  if (is_first) print_key();
  return frame_;
}

void ViewDrawer::print_key() const {
  const bool in_colour = has_colour(stderr);
  std::string text = frame_.caption + "\n";
  for (const ViewFrame::Key& key : frame_.legend)
    text += "  " + (in_colour ? terminal_swatch(key.color) : hex_text(key.color)) + " " +
            printable(key.label) + "\n";
  using Kind = DebugView::Kind;
  const bool fits_each_frame =
      view_.kind == Kind::depth || view_.kind == Kind::tiles || view_.kind == Kind::watch;
  if (is_animation_ && fits_each_frame && !view_.range)
    text += "That is the first frame. Each has its own scale, unless --range gives one for all.\n";
  std::fputs(text.c_str(), stderr);
}

}  // namespace kiln::cli
