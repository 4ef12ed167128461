#include "tools/cli/render_job.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "rasterizer/formats/model_file.hpp"
#include "rasterizer/platform/files.hpp"
#include "rasterizer/scene/frame_stream.hpp"
#include "tools/cli/earlier_output.hpp"
#include "tools/cli/overwrites.hpp"
#include "tools/cli/progress.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

Input load(const RenderRequest& request, const fs::path& path) {
  SceneOptions options = request.scene;
  const std::vector<DebugView>& views = request.views.chosen;
  options.traced = std::any_of(views.begin(), views.end(), std::mem_fn(&DebugView::is_traced));
  options.edits.emplace_back([&](Scene& scene) { scene.camera.turntable = request.frames.turntable; });
  if (request.makes_sheet()) {
    // Defaults that suit sprites. They go first, so that the user's options win.
    std::vector<std::string>& overrides = options.load_options.overrides;
    const auto put_first = [&](const std::string& setting) { overrides.insert(overrides.begin(), setting); };
    put_first("image.background=transparent");
    if (is_model_file(path)) put_first("image.size=[256,256]");
  }
  return options.load(path);
}

}  // namespace

RenderJob::RenderJob(const RenderRequest& request, const fs::path& path)
    : request_(request),
      path_(path),
      input_(load(request, path)),
      image_(input_.scene.scene().image),
      plan_(request.frames.plan(input_.scene, request.scene.time)),
      views_(request.views.all()) {
  const JobStamp stamp(request, plan_, input_.files, loading_began_);
  stats_.load_seconds = loading_.seconds();
  for (const DebugView& view : views_) {
    OutputPattern pattern = request.pattern(view);
    // The fox.png beside fox.obj may well be its texture, or an artist's drawing.
    if (!request.names_output() && pattern.format() == Format::png && is_from_elsewhere(pattern.path(path)))
      pattern = request.pattern(view, "{name}_render");
    destinations_.push_back({pattern, stamp.for_view(view)});
  }
}

void RenderJob::for_each_output(const std::function<void(const fs::path&)>& visit) const {
  for (const Destination& to : destinations_) {
    const int files = to.pattern.is_stdout() ? 0 : to.pattern.is_numbered() ? plan_.count() : 1;
    for (int i = 0; i < files; ++i) visit(to.pattern.path(path_, plan_.first + i));
  }
}

void RenderJob::run(Renderer& renderer) {
  for (const std::string& warning : input_.warnings) print_warning(warning);
  if (request_.resume && fs::is_other(path_))
    print_warning(path_.string() + " is not a file, so --resume cannot tell whether it has changed");
  const std::vector<int> frames = frames_to_draw();
  if (frames.empty()) return;
  refuse_to_overwrite_own_files(*this);

  const Stopwatch drawing;
  draw(frames, renderer);
  stats_.frames_seconds = drawing.seconds();
  for (const Destination& to : destinations_) {
    const char* more = to.pattern.is_numbered() && frames.size() > 1 ? " and the frames after it" : "";
    if (!request_.names_output())
      fmt::print(stderr, "wrote {}{}\n", to.pattern.path(path_, frames.front()).string(), more);
  }
  if (request_.show_stats) stats_.print(path_.string(), request_.scene.render_options);
}

// Whether --resume keeps the file that the frame goes in.
bool RenderJob::is_done(int frame, const Destination& to) const {
  const auto& [pattern, stamp] = to;
  if (!request_.resume || pattern.is_stdout()) return false;
  const fs::path file = pattern.path(path_, frame);
  remove_abandoned_draft(file);
  const ivec2 size(image_.width, image_.height);
  if (pattern.is_numbered()) return is_finished(file, {pattern.format(), size, 1, stamp.of_frame(frame)});
  if (request_.makes_sheet())
    return is_finished(file, {Format::png, size * ivec2(plan_.times, plan_.views), 1, stamp.of_all()});
  return is_finished(file, {pattern.format(), size, plan_.count(), stamp.of_all()});
}

// Those that are this shard's, and not yet written in every view.
std::vector<int> RenderJob::frames_to_draw() const {
  const auto is_written = [&](int frame) {
    return std::all_of(destinations_.begin(), destinations_.end(),
                       [&](const Destination& to) { return is_done(frame, to); });
  };
  const bool is_numbered = destinations_.front().pattern.is_numbered();
  const int shards = request_.shards_frames() ? request_.frames.shards : 1;
  std::vector<int> frames;
  if (!is_numbered && is_written(0)) return frames;
  for (int frame = plan_.first; frame < plan_.first + plan_.count(); ++frame) {
    if (frame % shards != request_.frames.shard % shards) continue;
    if (!is_numbered || !is_written(frame)) frames.push_back(frame);
  }
  return frames;
}

std::unique_ptr<FrameOutput> RenderJob::open_output(const Destination& to) const {
  const auto& [pattern, stamp] = to;
  const fs::path file = pattern.path(path_);
  if (request_.makes_sheet())
    return sprite_sheet(file, plan_.times, plan_.views, image_.width, image_.height, stamp.of_all());
  if (pattern.format() == Format::apng) return animated_png(file, plan_.count(), plan_.fps, stamp.of_all());
  const bool shares_file = plan_.count() > 1 && !pattern.is_numbered() && !pattern.is_stdout();
  if (shares_file && holds_numbers(pattern.format())) {
    throw Error(fmt::format("a .{0} file holds one frame; number the {1}, as in -o out/f_####.{0}",
                            pattern.format() == Format::npy ? "npy" : "exr", plan_.count()));
  }
  if (shares_file && pattern.format() == Format::png) {
    throw Error(
        fmt::format("{} frames do not fit in {}; number them, as in -o out/f_####.png, or write an .apng",
                    plan_.count(), file.string()));
  }
  return frame_files(pattern, path_, stamp, request_.is_resumable());
}

void RenderJob::draw(const std::vector<int>& frames, Renderer& renderer) {
  std::vector<std::unique_ptr<FrameOutput>> outputs;
  for (const Destination& to : destinations_) outputs.push_back(open_output(to));
  Progress progress(path_.filename().string(), frames.size());
  const bool as_numbers = holds_numbers(request_.pattern().format());

  struct Slot {
    std::vector<ViewFrame> views;
    std::vector<std::string> encoded;
  };
  const std::size_t count = views_.size(),
                    bytes = std::size_t{as_numbers ? 16u : 4u} * image_.width * image_.height * count;
  std::vector<Slot> slots(FrameSteps::slots_for(bytes),
                          {std::vector<ViewFrame>(count), std::vector<std::string>(count)});
  ViewRenderer view_renderer;
  FrameSteps steps;
  steps.draw = [&](std::size_t i, std::size_t slot) {
    view_renderer.render(input_.scene, renderer, plan_.moment(frames[i]), views_, slots[slot].views,
                         as_numbers ? ViewRenderer::Need::values : ViewRenderer::Need::pictures);
    stats_.scene_seconds += view_renderer.scene_seconds();
    stats_.pipeline += view_renderer.stats();
    ++stats_.frames;
    for (std::size_t view = 0; i == 0 && view < count; ++view) {
      print_key(views_[view], slots[slot].views[view], frames.size() > 1);
      views_[view].may_be_absent = true;
    }
  };
  steps.encode = [&](std::size_t, std::size_t slot) {
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t view) {
      slots[slot].encoded[view] = outputs[view]->encode(slots[slot].views[view]);
    });
  };
  steps.write = [&](std::size_t i, std::size_t slot) {
    for (std::size_t view = 0; view < count; ++view)
      outputs[view]->write(frames[i], slots[slot].views[view], slots[slot].encoded[view]);
    progress.advance();
  };
  steps.run(frames.size(), slots.size());
  for (const std::unique_ptr<FrameOutput>& output : outputs) output->finish();
}

}  // namespace kiln::cli
