#include <tbb/parallel_pipeline.h>
#include <unistd.h>

#include <set>

#include "tools/cli/render_job.hpp"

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
  kiln render mine.cpp --set rings=12
  kiln render models/*.glb --size 256x256 -o 'thumbnails/{name}.png')";

// One input on its way through.
struct Attempt {
  fs::path input;
  std::shared_ptr<RenderJob> job;
  std::optional<std::string> error;

  void step(const std::function<void()>& work) {
    try {
      if (!error) work();
    } catch (const Error& failure) {
      error = failure.what();
    }
  }
};

// Small inputs are loaded while an earlier one is drawn. Large ones wait their turn, to spare memory.
std::size_t inputs_in_memory(const std::vector<fs::path>& inputs) {
  constexpr std::uintmax_t large_file = 64 << 20;
  const auto is_large = [](const fs::path& input) {
    std::error_code unknown;
    return fs::file_size(input, unknown) > large_file && !unknown;
  };
  return std::any_of(inputs.begin(), inputs.end(), is_large) ? 1 : 4;
}

class RenderCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    const auto format = [this](const std::string& name) { request_.format = parse_format(name); };
    arguments.examples = examples;
    arguments.positional("INPUT", inputs_,
                         "Scenes (.toml), models (.gltf, .glb, .obj, .stl, .ply) or shaders (.cpp)");
    arguments.option("-o,--output", "FILE", request_.output,
                     "{name} is the input's name, #### the frame's number, - stdout");
    arguments.handle("--format", "png|apng|rgba|npy", format, "By default, from the output's extension");
    arguments.flag("--stats", request_.show_stats, "Print counts and times");
    arguments.group = "Frames";
    request_.frames.declare(arguments);
    arguments.flag("--resume", request_.resume, "Skip the files that are already written");
    request_.views.declare(arguments);
    request_.scene.declare(arguments);
  }

  Exit run() override {
    check_usage();
    Renderer renderer(request_.scene.render_options);
    const std::size_t stride = request_.shards_frames() ? 1 : request_.frames.shards;
    std::size_t next = request_.frames.shard % stride;
    Exit status = Exit::success;

    const auto take = [&](tbb::flow_control& control) {
      if (next < inputs_.size()) return Attempt{inputs_[std::exchange(next, next + stride)]};
      control.stop();
      return Attempt{};
    };
    const auto load = [&](Attempt attempt) {
      attempt.step([&] { attempt.job = std::make_shared<RenderJob>(request_, attempt.input); });
      return attempt;
    };
    const auto draw = [&](Attempt attempt) {
      attempt.step([&] { attempt.job->run(renderer); });
      if (!attempt.error) return;
      const bool needs_name =
          inputs_.size() > 1 && attempt.error->find(attempt.input.string()) == std::string::npos;
      print_error((needs_name ? attempt.input.string() + ": " : "") + *attempt.error);
      status = Exit::error;
    };
    using tbb::filter_mode;
    tbb::parallel_pipeline(inputs_in_memory(inputs_),
                           tbb::make_filter<void, Attempt>(filter_mode::serial_in_order, take) &
                               tbb::make_filter<Attempt, Attempt>(filter_mode::parallel, load) &
                               tbb::make_filter<Attempt, void>(filter_mode::serial_in_order, draw));
    return status;
  }

 private:
  void check_usage() const {
    const OutputPattern pattern = request_.pattern();
    request_.views.check(pattern.format() == Format::npy);
    if (request_.frames.animated && request_.scene.time) throw Error("give --time or --frames, not both");
    if (pattern.is_stdout() && isatty(STDOUT_FILENO)) {
      throw Error("will not write an image to a terminal; redirect it, or give -o a file");
    }
    if (pattern.is_numbered() && pattern.format() == Format::apng) {
      throw Error("an APNG is one file, so its name takes no #");
    }
    if (request_.frames.shards > 1 && inputs_.size() == 1 && !request_.shards_frames()) {
      throw Error("--shard needs several inputs, or --frames with a numbered output such as f_####.png");
    }
    std::set<fs::path> outputs;
    for (const fs::path& input : inputs_) {
      if (outputs.insert(pattern.path(input)).second || pattern.is_stdout()) continue;
      throw Error("more than one input would be written to " + pattern.path(input).string() +
                  "; tell them apart in -o with {name}, {ext} or {dir}");
    }
  }

  std::vector<fs::path> inputs_;
  RenderRequest request_;
};

const Registered<RenderCommand> registered("render", "Draw scenes or models to images");

}  // namespace
}  // namespace kiln::cli
