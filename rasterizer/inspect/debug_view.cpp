#include "rasterizer/inspect/debug_view.hpp"

#include "rasterizer/image/npy.hpp"
#include "rasterizer/inspect/view_job.hpp"

namespace kiln {
namespace {

// Both in the order of DebugView::Kind.
constexpr std::string_view names[] = {"depth",    "normal", "uv",    "id",   "wireframe",
                                      "overdraw", "mip",    "quads", "tiles"};
constexpr void (*painters[])(views::ViewJob&) = {
    views::draw_depth,    views::draw_normal, views::draw_uv,    views::draw_id,    views::draw_wireframe,
    views::draw_overdraw, views::draw_mip,    views::draw_quads, views::draw_tiles, views::draw_watch};

}  // namespace

bool DebugView::has_scale() const {
  return kind == Kind::depth || kind == Kind::overdraw || kind == Kind::quads || kind == Kind::tiles ||
         kind == Kind::watch;
}

bool DebugView::is_traced() const { return kind == Kind::mip || kind == Kind::watch; }

DebugView parse_debug_view(std::string_view name) {
  constexpr std::string_view watch = "watch:";
  if (name.starts_with(watch)) return {DebugView::Kind::watch, std::string(name.substr(watch.size()))};
  if (name == "watch") return {DebugView::Kind::watch};
  const auto* found = std::find(std::begin(names), std::end(names), name);
  if (found != std::end(names)) return {DebugView::Kind(found - names)};
  std::vector<std::string> valid(std::begin(names), std::end(names));
  valid.emplace_back("watch:NAME");
  throw unknown_name("view", std::string(name), valid);
}

std::span<const std::string_view> debug_view_names() { return names; }

std::string ViewFrame::to_npy() const {
  if (!whole_numbers) return encode_npy(values, picture.width, picture.height);
  return encode_npy(std::vector<std::int32_t>(values.begin(), values.end()), picture.width, picture.height);
}

void render_view(const PreparedScene& scene, Renderer& renderer, const Moment& moment, const DebugView& view,
                 ViewFrame& frame) {
  frame.whole_numbers = false;
  frame.legend.clear();
  views::ViewJob job{scene, renderer, scene.draw_list(moment), view, frame};
  painters[int(view.kind)](job);
}

std::vector<std::string> watch_names(const PreparedScene& scene, Renderer& renderer, const Moment& moment) {
  const DebugView view;
  ViewFrame frame;
  return views::find_watches({scene, renderer, scene.draw_list(moment), view, frame});
}

}  // namespace kiln
