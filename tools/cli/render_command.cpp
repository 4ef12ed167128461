#include <set>

#include "rasterizer/platform/this_program.hpp"
#include "tools/cli/batch.hpp"
#include "tools/cli/overwrites.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* examples = R"(Examples:
  kiln render scenes/ripple.toml -o ripple.png
  kiln render scenes/ripple.toml --frames all -o ripple.apng
  kiln render scenes/ripple.toml --frames 0..59 -o out/f_####.png
  kiln render fox.glb --effect gradient_lambert --orbit 60,15 --background transparent
  kiln render fox.glb --turntable 8 --size 128x128 -o sheet.png
  kiln render fox.glb --view depth -o depth.npy
  kiln render fox.glb --view color,depth,normal,id -o 'fox_{view}.exr'
  kiln render mine.cpp --set rings=12
  kiln render models/*.glb --size 256x256 -o 'thumbnails/{name}.png')";

class RenderCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    const auto format = [this](const std::string& name) { request_.format = parse_format(name); };
    arguments.examples = examples;
    arguments.positional("INPUT", request_.inputs,
                         "Scenes (.toml), models (.gltf, .glb, .obj, .stl, .ply) or shaders (.cpp)");
    arguments.option("-o,--output", "FILE", request_.output,
                     "{name} is the input's name, {view} the view's, #### the frame's number, - stdout");
    arguments.handle("--format", "png|apng|rgba|npy|exr", format, "By default, from the output's extension");
    arguments.flag("--stats", request_.show_stats, "Print counts and times");
    arguments.group = "Frames";
    request_.frames.declare(arguments);
    arguments.flag("--resume", request_.resume, "Skip the files that are already written");
    request_.views.declare(arguments);
    request_.scene.declare(arguments);
  }

  Exit run() override {
    check_usage();
    const std::map<fs::path, std::string> held_back = refuse_to_overwrite_batch_files(request_);
    Exit status = Exit::success;
    const auto draw = [&](RenderJob& job, Renderer& renderer) {
      if (held_back.contains(job.path())) throw Error(held_back.at(job.path()));
      job.run(renderer);
    };
    const auto report = [&](const fs::path&, const std::string& message) {
      print_error(message);
      status = Exit::error;
    };
    Batch{request_, draw, report}.run(request_.inputs_of_shard());
    return status;
  }

 private:
  void check_usage() const {
    const OutputPattern pattern = request_.pattern();
    request_.views.check(pattern.format() == Format::npy);
    if (request_.frames.animated && request_.scene.time) throw Error("give --time or --frames, not both");
    if (pattern.is_stdout() && is_terminal(stdout)) {
      throw Error("will not write an image to a terminal; redirect it, or give -o a file");
    }
    if (pattern.is_numbered() && pattern.format() == Format::apng) {
      throw Error("an APNG is one file, so its name takes no #");
    }
    if (request_.frames.shards > 1 && request_.inputs.size() == 1 && !request_.shards_frames()) {
      throw Error("--shard needs several inputs, or --frames with a numbered output such as f_####.png");
    }
    refuse_shared_outputs();
  }

  void refuse_shared_outputs() const {
    std::set<fs::path> outputs;
    const std::vector<DebugView> views = request_.views.all();
    for (const DebugView& view : views) {
      const fs::path file = request_.pattern(view).path(request_.inputs.front());
      if (outputs.insert(file).second) continue;
      throw Error("more than one view would be written to " + file.string() +
                  "; tell them apart in -o with {view}");
    }
    outputs.clear();
    for (const DebugView& view : views) {
      const OutputPattern pattern = request_.pattern(view);
      for (const fs::path& input : request_.inputs) {
        if (outputs.insert(pattern.path(input)).second || pattern.is_stdout()) continue;
        throw Error("more than one input would be written to " + pattern.path(input).string() +
                    "; tell them apart in -o with {name}, {ext} or {dir}");
      }
    }
  }

  RenderRequest request_;
};

const Registered<RenderCommand> registered("render", "Draw scenes or models to images");

}  // namespace
}  // namespace kiln::cli
