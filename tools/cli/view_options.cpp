#include "tools/cli/view_options.hpp"

#include <algorithm>

#include "rasterizer/core/text.hpp"
#include "rasterizer/inspect/palette.hpp"

namespace kiln::cli {
namespace {

// At the commas, but not those of watch:max(a, b).
std::vector<std::string> split_names(const std::string& list) {
  std::vector<std::string> names(1);
  int depth = 0;
  for (const char c : list) {
    depth += (c == '(' || c == '{') - (c == ')' || c == '}');
    if (c == ',' && depth == 0) {
      names.emplace_back();
    } else {
      names.back() += c;
    }
  }
  for (std::string& name : names) name = std::string(trimmed(name));
  return names;
}

}  // namespace

void ViewOptions::declare(Arguments& arguments) {
  const auto scale = [this](const std::string& text) {
    const auto [low, high] = parse_pair<double>(text, ",");
    range = {float(low), float(high)};
    if (!(range->low < range->high) || std::isinf(range->high - range->low))
      throw Error("LOW must be less than HIGH, and both fit a float");
  };
  arguments.group = "Views";
  const auto choose = [this](const std::string& list) {
    for (const std::string& name : split_names(list)) {
      const DebugView view = parse_debug_view(name);
      const auto is_same = [&](const DebugView& other) { return other.name() == view.name(); };
      if (std::none_of(chosen.begin(), chosen.end(), is_same)) chosen.push_back(view);
    }
  };
  arguments.handle("--view", "NAME,...", choose,
                   "color, depth, normal, uv, id, wireframe, overdraw, mip, quads, tiles or watch:NAME");
  arguments.all.back().repeats = true;
  arguments.handle("--range", "LOW,HIGH", scale, "The values at the two ends of the view's colours");
}

void ViewOptions::check(bool writes_npy) const {
  if (writes_npy && chosen.empty())
    throw Error("a .npy file holds the values of a view; choose one, as in --view depth");
  if (range && std::none_of(chosen.begin(), chosen.end(), std::mem_fn(&DebugView::has_scale)))
    throw Error("--range needs --view depth, overdraw, quads, tiles or watch:NAME");
}

std::vector<DebugView> ViewOptions::all() const {
  if (chosen.empty()) return {{DebugView::Kind::color}};
  std::vector<DebugView> views = chosen;
  for (DebugView& view : views) {
    if (view.has_scale()) view.range = range;
  }
  return views;
}

void print_key(const DebugView& view, const ViewFrame& frame, bool is_animation) {
  if (frame.caption.empty()) return;
  const bool in_colour = has_colour(stderr);
  std::string text = frame.caption + "\n";
  for (const ViewFrame::Key& key : frame.legend)
    text += "  " + (in_colour ? terminal_swatch(key.color) : hex_text(key.color)) + " " +
            printable(key.label) + "\n";
  using Kind = DebugView::Kind;
  const bool fits_each_frame =
      view.kind == Kind::depth || view.kind == Kind::tiles || view.kind == Kind::watch;
  if (is_animation && fits_each_frame && !view.range)
    text += "That is the first frame. Each has its own scale, unless --range gives one for all.\n";
  std::fputs(text.c_str(), stderr);
}

}  // namespace kiln::cli
