#include "tools/cli/render_job.hpp"

#include <fmt/core.h>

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
  options.traced = request.views.view && request.views.view->is_traced();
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
      stamp_(request, plan_, input_.files, loading_began_),
      pattern_(request.pattern()) {
  stats_.load_seconds = loading_.seconds();
  // The fox.png beside fox.obj may well be its texture, or an artist's drawing.
  if (!request.names_output() && pattern_.format() == Format::png && is_from_elsewhere(pattern_.path(path))) {
    pattern_ = request.pattern("{name}_render");
  }
}

void RenderJob::for_each_output(const std::function<void(const fs::path&)>& visit) const {
  if (pattern_.is_stdout()) return;
  const int files = pattern_.is_numbered() ? plan_.count() : 1;
  for (int i = 0; i < files; ++i) visit(pattern_.path(path_, plan_.first + i));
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
  if (!request_.names_output()) {
    const char* more = pattern_.is_numbered() && frames.size() > 1 ? " and the frames after it" : "";
    fmt::print(stderr, "wrote {}{}\n", pattern_.path(path_, frames.front()).string(), more);
  }
  if (request_.show_stats) stats_.print(path_.string(), request_.scene.render_options);
}

// Whether --resume keeps the file that the frame goes in.
bool RenderJob::is_done(int frame) const {
  if (!request_.resume || pattern_.is_stdout()) return false;
  const fs::path file = pattern_.path(path_, frame);
  remove_abandoned_draft(file);
  const ivec2 size(image_.width, image_.height);
  if (pattern_.is_numbered()) return is_finished(file, {pattern_.format(), size, 1, stamp_.of_frame(frame)});
  if (request_.makes_sheet())
    return is_finished(file, {Format::png, size * ivec2(plan_.times, plan_.views), 1, stamp_.of_all()});
  return is_finished(file, {pattern_.format(), size, plan_.count(), stamp_.of_all()});
}

// Those that are this shard's and not yet written.
std::vector<int> RenderJob::frames_to_draw() const {
  const int shards = request_.shards_frames() ? request_.frames.shards : 1;
  std::vector<int> frames;
  if (!pattern_.is_numbered() && is_done(0)) return frames;
  for (int frame = plan_.first; frame < plan_.first + plan_.count(); ++frame) {
    if (frame % shards != request_.frames.shard % shards) continue;
    if (!pattern_.is_numbered() || !is_done(frame)) frames.push_back(frame);
  }
  return frames;
}

std::unique_ptr<FrameOutput> RenderJob::open_output() const {
  const fs::path file = pattern_.path(path_);
  if (request_.makes_sheet())
    return sprite_sheet(file, plan_.times, plan_.views, image_.width, image_.height, stamp_.of_all());
  if (pattern_.format() == Format::apng) return animated_png(file, plan_.count(), plan_.fps, stamp_.of_all());
  const bool shares_file = plan_.count() > 1 && !pattern_.is_numbered() && !pattern_.is_stdout();
  if (shares_file && pattern_.format() == Format::npy) {
    throw Error(
        fmt::format("a .npy file holds one frame; number the {}, as in -o out/f_####.npy", plan_.count()));
  }
  if (shares_file && pattern_.format() == Format::png) {
    throw Error(
        fmt::format("{} frames do not fit in {}; number them, as in -o out/f_####.png, or write an .apng",
                    plan_.count(), file.string()));
  }
  return frame_files(pattern_, path_, stamp_, request_.is_resumable());
}

void RenderJob::draw(const std::vector<int>& frames, Renderer& renderer) {
  const std::unique_ptr<FrameOutput> output = open_output();
  Progress progress(path_.filename().string(), frames.size());
  std::optional<ViewDrawer> view;
  if (request_.views.view) view.emplace(request_.views, frames.size() > 1);
  std::vector<Pass> passes;
  FrameStream stream;
  stream.draw = [&](std::size_t i, Image& image) {
    if (view) {
      image = view->draw(input_.scene, renderer, plan_.moment(frames[i])).picture;
    } else {
      const Stopwatch stopwatch;
      input_.scene.passes(plan_.moment(frames[i]), Target::color, passes);
      stats_.scene_seconds += stopwatch.seconds();
      renderer.render(passes);
      std::swap(image, passes.back().targets.color);
    }
    stats_.add(renderer.stats());
  };
  stream.encode = [&](const Image& image) { return output->encode(image); };
  stream.write = [&](std::size_t i, const Image& image, std::string& encoded) {
    output->write(frames[i], image, encoded);
    progress.advance();
  };
  if (view && pattern_.format() == Format::npy) {
    for (std::size_t i = 0; i < frames.size(); ++i) {
      std::string values = view->draw(input_.scene, renderer, plan_.moment(frames[i])).to_npy();
      stats_.add(renderer.stats());
      stream.write(i, {}, values);
    }
  } else {
    stream.run(frames.size(), std::size_t(image_.width) * image_.height);
  }
  output->finish();
}

}  // namespace kiln::cli
