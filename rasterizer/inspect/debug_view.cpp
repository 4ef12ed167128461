#include "rasterizer/inspect/debug_view.hpp"

#include "rasterizer/core/stopwatch.hpp"
#include "rasterizer/image/exr.hpp"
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

// The targets that a view is made from. One with none draws the scene itself, under a probe.
Target targets_of(const DebugView& view, ViewRenderer::Need need) {
  using Kind = DebugView::Kind;
  using Need = ViewRenderer::Need;
  if (view.kind == Kind::color)
    return (need != Need::values ? Target::color : Target::none) |
           (need != Need::pictures ? Target::light : Target::none);
  if (view.kind == Kind::depth) return Target::depth;
  if (view.kind == Kind::normal) return Target::normal;
  return view.kind == Kind::id ? Target::id : Target::none;
}

void take_colors(std::span<Pass> passes, Target wanted, ViewFrame& frame) {
  if (has_any(wanted, Target::color))
    std::swap(frame.picture, last_to_write(passes, Target::color).targets.color);
  if (has_any(wanted, Target::light))
    views::copy_values(last_to_write(passes, Target::light).targets.light, frame);
}

}  // namespace

std::string DebugView::name() const {
  if (kind == Kind::color) return "color";
  return kind == Kind::watch ? "watch:" + watched : std::string(names[int(kind)]);
}

bool DebugView::has_scale() const {
  return kind == Kind::depth || kind == Kind::overdraw || kind == Kind::quads || kind == Kind::tiles ||
         kind == Kind::watch;
}

bool DebugView::is_traced() const { return kind == Kind::mip || kind == Kind::watch; }

DebugView parse_debug_view(std::string_view name) {
  constexpr std::string_view watch = "watch:";
  if (name.starts_with(watch)) return {DebugView::Kind::watch, std::string(name.substr(watch.size()))};
  if (name == "watch") return {DebugView::Kind::watch};
  if (name == "color") return {DebugView::Kind::color};
  const auto* found = std::find(std::begin(names), std::end(names), name);
  if (found != std::end(names)) return {DebugView::Kind(found - names)};
  std::vector<std::string> valid(std::begin(names), std::end(names));
  valid.insert(valid.begin(), "color");
  valid.emplace_back("watch:NAME");
  throw unknown_name("view", std::string(name), valid);
}

std::span<const std::string_view> debug_view_names() { return names; }

std::string ViewFrame::to_npy() const {
  if (!whole_numbers) return encode_npy(values, size.x, size.y);
  return encode_npy(std::vector<std::int32_t>(values.begin(), values.end()), size.x, size.y);
}

std::string ViewFrame::to_exr() const {
  return encode_exr(values, size.x, size.y,
                    channels == 1 ? "Y" : std::string_view("RGBA").substr(0, channels), is_light);
}

void ViewRenderer::render(const PreparedScene& scene, Renderer& renderer, const Moment& moment,
                          std::span<const DebugView> views, std::span<ViewFrame> frames, Need need) {
  Target wanted = Target::none;
  for (const DebugView& view : views) wanted = wanted | targets_of(view, need);
  const Stopwatch stopwatch;
  scene.passes(moment, wanted, passes_);
  scene_seconds_ = stopwatch.seconds();
  stats_ = {};
  if (wanted != Target::none) {
    renderer.render(passes_);
    stats_ += renderer.stats();
  }

  for (std::size_t i = 0; i < views.size(); ++i) {
    const DebugView& view = views[i];
    ViewFrame& frame = frames[i];
    frame.size = {scene.scene().image.width, scene.scene().image.height};
    frame.whole_numbers = false;
    frame.is_light = view.kind == DebugView::Kind::color;
    frame.caption.clear();
    frame.legend.clear();
    const Target source = targets_of(view, need);
    if (view.kind == DebugView::Kind::color) {
      take_colors(passes_, source, frame);
    } else if (source != Target::none) {
      Pass& pass = last_to_write(passes_, source);
      views::ViewJob job{scene, renderer, pass.list, view, frame, &pass.targets, need != Need::values};
      painters[int(view.kind)](job);
    } else {
      DrawList list = scene.draw_list(moment);
      views::ViewJob job{scene, renderer, list, view, frame};
      painters[int(view.kind)](job);
      stats_ += renderer.stats();
    }
  }
}

void render_view(const PreparedScene& scene, Renderer& renderer, const Moment& moment, const DebugView& view,
                 ViewFrame& frame) {
  ViewRenderer().render(scene, renderer, moment, {&view, 1}, {&frame, 1}, ViewRenderer::Need::both);
}

std::vector<std::string> watch_names(const PreparedScene& scene, Renderer& renderer, const Moment& moment) {
  const DebugView view;
  ViewFrame frame;
  DrawList list = scene.draw_list(moment);
  return views::find_watches({scene, renderer, list, view, frame});
}

}  // namespace kiln
