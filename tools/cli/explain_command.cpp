#include "rasterizer/inspect/explanation.hpp"
#include "rasterizer/platform/files.hpp"
#include "tools/cli/frame_plan.hpp"
#include "tools/cli/scene_options.hpp"

namespace kiln::cli {
namespace {

constexpr const char* examples = R"(Examples:
  kiln explain scenes/ripple.toml --pixel 640,360 --time 0.8
  kiln explain mine.cpp --pixel 100,200 --json
  kiln explain fox.glb --pixel 640,360 --turntable 8 --frame 3)";

class ExplainCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    const auto pixel = [this](const std::string& text) { pixel_ = parse_pair<int>(text, ","); };
    const auto frame = [this](const std::string& text) { frame_ = parse_in_range(text, 0, most_frames - 1); };
    arguments.examples = examples;
    arguments.positional("INPUT", input_, "A scene, a model or a shader");
    arguments.handle("--pixel", "X,Y", pixel, "From the top-left corner, as in an image viewer");
    arguments.all.back().need = Arguments::Need::required;
    arguments.flag("--json", json_, "Print one JSON object");
    arguments.flag("--all", style_.everything,
                   "Show every round of a loop, and the values of hidden triangles");
    arguments.group = "Frames";
    arguments.handle("--frame", "K", frame, "The frame of that number, of the animation or the turntable");
    frames_.declare_sequence(arguments);
    options_.declare(arguments);
  }

  Exit run() override {
    // Without a turntable, a frame's number can only mean a time.
    if (frame_ && !frames_.animated && frames_.turntable == 0) {
      frames_.animated = true;
      frames_.range = {*frame_, *frame_};
    }
    if (frames_.animated && options_.time) throw Error("give --time or a frame of the animation, not both");
    options_.traced = true;
    options_.edits.emplace_back([this](Scene& scene) { scene.camera.turntable = frames_.turntable; });
    const Input input = options_.load(input_);
    for (const std::string& warning : input.warnings) print_warning(warning);

    const FramePlan plan = frames_.plan(input.scene, options_.time);
    const int frame = frame_.value_or(plan.first), last = plan.first + plan.count() - 1;
    if (frame < plan.first || frame > last) {
      throw Error("--frame must be from " + std::to_string(plan.first) + " to " + std::to_string(last));
    }
    Renderer renderer(options_.render_options);
    const Explanation explanation =
        explain_pixel(input.scene, renderer, pixel_.first, pixel_.second, plan.moment(frame));
    style_.colour = has_colour(stdout);
    write_file(standard_output, json_ ? to_json(explanation) + "\n" : to_text(explanation, style_));
    return Exit::success;
  }

 private:
  std::filesystem::path input_;
  std::pair<int, int> pixel_;
  std::optional<int> frame_;
  FrameOptions frames_;
  SceneOptions options_;
  TextStyle style_;
  bool json_ = false;
};

const Registered<ExplainCommand> registered("explain", "Show how one pixel got its colour");

}  // namespace
}  // namespace kiln::cli
