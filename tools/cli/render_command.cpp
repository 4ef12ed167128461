#include <fmt/core.h>
#include <unistd.h>

#include <set>

#include "rasterizer/formats/model_file.hpp"
#include "rasterizer/scene/frame_stream.hpp"
#include "tools/cli/frame_output.hpp"
#include "tools/cli/frame_plan.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/render_stats.hpp"
#include "tools/cli/scene_options.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* examples = R"(Examples:
  kiln render scenes/ripple.toml -o ripple.png
  kiln render scenes/ripple.toml --frames all -o ripple.apng
  kiln render scenes/ripple.toml --frames 0..59 -o out/f_####.png
  kiln render fox.glb --effect gradient_lambert --orbit 60,15 --background transparent
  kiln render fox.glb --turntable 8 --size 128x128 -o sheet.png
  kiln render models/*.glb --size 256x256 -o 'thumbnails/{name}.png')";

bool is_among(const fs::path& path, const std::vector<fs::path>& files) {
  std::error_code missing;
  return fs::is_regular_file(path, missing) &&
         std::any_of(files.begin(), files.end(),
                     [&](const fs::path& file) { return fs::equivalent(path, file, missing); });
}

class RenderCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.examples = examples;
    arguments.positional("INPUT", inputs_, "Scene files (.toml) or models (.gltf, .glb, .obj, .stl, .ply)");
    arguments.option("-o,--output", "FILE", output_,
                     "{name} is the input's name, #### the frame's number, - stdout");
    arguments.handle(
        "--format", "png|apng|rgba", [this](const std::string& name) { format_ = parse_format(name); },
        "By default, from the output's extension");
    arguments.flag("--stats", show_stats_, "Print counts and times");
    arguments.group = "Frames";
    frames_.declare(arguments);
    arguments.flag("--resume", resume_, "Skip the files that are already written");
    scene_options_.declare(arguments);
  }

  Exit run() override {
    const OutputPattern pattern = output_pattern("{name}");
    check_usage(pattern);
    Renderer renderer(scene_options_.render_options);
    Exit status = Exit::success;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      if (!shards_frames(pattern) && int(i) % frames_.shards != frames_.shard) continue;
      try {
        render(inputs_[i], pattern, renderer);
      } catch (const Error& error) {
        const std::string message = error.what();
        const bool names_input =
            inputs_.size() == 1 || message.find(inputs_[i].string()) != std::string::npos;
        print_error(names_input ? message : inputs_[i].string() + ": " + message);
        status = Exit::error;
      }
    }
    return status;
  }

 private:
  // What -o says, unless that is nothing or a folder: then a file there is called `stem`.
  OutputPattern output_pattern(const std::string& stem) const {
    std::error_code missing;
    if (!output_.empty() && !output_.ends_with('/') && !fs::is_directory(output_, missing))
      return {output_, format_};
    const char* ending = format_ == Format::apng                  ? ".apng"
                         : format_ == Format::rgba                ? ".rgba"
                         : frames_.animated && !frames_.turntable ? "_####.png"
                                                                  : ".png";
    return {(fs::path(output_) / (stem + ending)).string(), format_};
  }

  bool makes_sheet(const OutputPattern& pattern) const {
    return frames_.turntable > 0 && pattern.format() == Format::png && !pattern.is_numbered();
  }

  bool shards_frames(const OutputPattern& pattern) const {
    const bool several = frames_.animated || frames_.turntable > 0;
    return several && !makes_sheet(pattern) && pattern.format() != Format::apng &&
           (pattern.is_numbered() || pattern.is_stdout());
  }

  void check_usage(const OutputPattern& pattern) const {
    if (frames_.animated && scene_options_.time) throw Error("give --time or --frames, not both");
    if (pattern.is_stdout() && isatty(STDOUT_FILENO))
      throw Error("will not write an image to a terminal; redirect it, or give -o a file");
    if (pattern.is_numbered() && pattern.format() == Format::apng)
      throw Error("an APNG is one file, so its name takes no #");
    if (frames_.shards > 1 && inputs_.size() == 1 && !shards_frames(pattern)) {
      throw Error(
          "--shard needs several inputs, or --frames and a file for each frame, as in -o out/f_####.png");
    }
    std::set<fs::path> outputs;
    for (const fs::path& input : inputs_) {
      if (!outputs.insert(pattern.path(input)).second && !pattern.is_stdout()) {
        throw Error(
            fmt::format("more than one input would be written to {}; tell them apart in -o with {{name}}, "
                        "{{ext}} or {{dir}}",
                        pattern.path(input).string()));
      }
    }
  }

  Input load(const fs::path& input, const OutputPattern& pattern) const {
    SceneOptions options = scene_options_;
    options.edits.emplace_back([this](Scene& scene) { scene.camera.turntable = frames_.turntable; });
    if (makes_sheet(pattern)) {
      // Defaults that suit sprites. They go first, so that the user's options win.
      std::vector<std::string>& overrides = options.load_options.overrides;
      overrides.insert(overrides.begin(), "image.background=transparent");
      if (is_model_file(input)) overrides.insert(overrides.begin(), "image.size=[256,256]");
    }
    return options.load(input);
  }

  // The frames that are this shard's and not yet written.
  std::vector<int> frames_to_draw(const fs::path& input, const OutputPattern& pattern, const FramePlan& plan,
                                  const ImageSettings& image) const {
    ivec2 size(image.width, image.height);
    if (makes_sheet(pattern)) size *= ivec2(plan.times, plan.views);
    if (pattern.format() == Format::rgba && !pattern.is_numbered()) size.y *= plan.count();
    const auto is_done = [&](int frame) {
      return resume_ && !pattern.is_stdout() &&
             is_finished(pattern.path(input, frame), pattern.format(), size.x, size.y);
    };
    std::vector<int> frames;
    if (!pattern.is_numbered() && is_done(0)) return frames;
    for (int frame = plan.first; frame < plan.first + plan.count(); ++frame) {
      if (shards_frames(pattern) && frame % frames_.shards != frames_.shard) continue;
      if (!pattern.is_numbered() || !is_done(frame)) frames.push_back(frame);
    }
    return frames;
  }

  std::unique_ptr<FrameOutput> open_output(const fs::path& input, const OutputPattern& pattern,
                                           const FramePlan& plan, const ImageSettings& image) const {
    const fs::path path = pattern.path(input);
    if (makes_sheet(pattern)) return sprite_sheet(path, plan.times, plan.views, image.width, image.height);
    if (pattern.format() == Format::apng) return animated_png(path, plan.count(), plan.fps);
    if (plan.count() > 1 && pattern.format() == Format::png && !pattern.is_numbered() &&
        !pattern.is_stdout()) {
      throw Error(
          fmt::format("{} frames do not fit in {}; number them, as in -o out/f_####.png, or write an .apng",
                      plan.count(), path.string()));
    }
    return frame_files(pattern, input);
  }

  void render(const fs::path& path, OutputPattern pattern, Renderer& renderer) const {
    RenderStats stats;
    Stopwatch stopwatch;
    const Input input = load(path, pattern);
    stats.load_seconds = stopwatch.lap();
    for (const std::string& warning : input.warnings) print_warning(warning);

    // spot.obj's texture may well be spot.png.
    if (is_among(pattern.path(path), input.files)) pattern = output_pattern("{name}_render");
    const FramePlan plan = frames_.plan(input.scene, scene_options_.time);
    const ImageSettings& image = input.scene.scene().image;
    const std::vector<int> frames = frames_to_draw(path, pattern, plan, image);
    for (const int frame : frames) {
      if (!is_among(pattern.path(path, frame), input.files)) continue;
      throw Error(fmt::format("will not overwrite {}, which the scene reads; give -o another name",
                              pattern.path(path, frame).string()));
    }
    if (frames.empty()) return;

    draw_frames(input.scene, plan, frames, *open_output(path, pattern, plan, image), renderer, path, stats);
    stats.frames_seconds = stopwatch.lap();
    if (output_.empty())
      fmt::print(stderr, "wrote {}{}\n", pattern.path(path, frames.front()).string(),
                 pattern.is_numbered() && frames.size() > 1 ? " and the frames after it" : "");
    if (show_stats_) stats.print(path.string(), scene_options_.render_options);
  }

  static void draw_frames(const PreparedScene& scene, const FramePlan& plan, const std::vector<int>& frames,
                          FrameOutput& output, Renderer& renderer, const fs::path& input,
                          RenderStats& stats) {
    Progress progress(input.filename().string(), frames.size());
    DrawList list;
    const FrameStream stream{.draw =
                                 [&](std::size_t i, Image& image) {
                                   Stopwatch stopwatch;
                                   scene.draw_list(plan.moment(frames[i]), list);
                                   stats.scene_seconds += stopwatch.lap();
                                   scene.render(renderer, list, image);
                                   stats.add(renderer.stats());
                                 },
                             .encode = [&](const Image& image) { return output.encode(image); },
                             .write =
                                 [&](std::size_t i, const Image& image, std::string& encoded) {
                                   output.write(frames[i], image, encoded);
                                   progress.advance();
                                 }};
    stream.run(frames.size(), std::size_t(scene.scene().image.width) * scene.scene().image.height);
    output.finish();
  }

  std::vector<fs::path> inputs_;
  std::string output_;
  std::optional<Format> format_;
  FrameOptions frames_;
  SceneOptions scene_options_;
  bool resume_ = false;
  bool show_stats_ = false;
};

const Registered<RenderCommand> registered("render", "Draw scenes or models to images");

}  // namespace
}  // namespace kiln::cli
