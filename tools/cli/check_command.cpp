#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/golden/check.hpp"
#include "tools/cli/results.hpp"
#include "tools/cli/scene_options.hpp"

namespace kiln::cli {
namespace {

void use_check_size(Scene& scene) {
  if (!scene.check.size) return;
  scene.image.width = scene.check.size->x;
  scene.image.height = scene.check.size->y;
}

const char* describe(golden::UnusedBaseline::Fate fate) {
  using Fate = golden::UnusedBaseline::Fate;
  if (fate == Fate::pruned) return "removed the unused baseline";
  return fate == Fate::prunable ? "unused baseline, which --prune removes:"
                                : "unused, but kept, since kiln did not write it for these scenes:";
}

class CheckCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("PATH", job_.paths,
                         "Scenes, models or shaders, or folders to search for scene files");
    arguments.option("--golden", "DIR", job_.golden,
                     "Where the baselines are (default: golden/ beside each scene)");
    arguments.flag("--update", job_.baseline_options.update,
                   "Write the baselines that are missing or do not match");
    arguments.flag("--prune", job_.prune, "Remove baselines that kiln wrote and no scene uses any more");
    output_.declare(arguments);
    scene_options_.declare(arguments);

    arguments.examples =
        R"(Examples:
  kiln check scenes --update
  kiln check scenes --report report --junit results.xml
  kiln check my_scene.toml --shader my_effect.cpp)";
  }

  Exit run() override {
    return output_.run([this] { return check_and_print(); });
  }

 private:
  std::vector<golden::Result> check_and_print() {
    const std::vector<std::string>& overrides = scene_options_.load_options.overrides;
    job_.edited = !scene_options_.edits.empty() || !overrides.empty() || scene_options_.z_up;
    job_.time = scene_options_.time;
    job_.render_options = scene_options_.render_options;
    for (const TypedOption& option : scene_options_.typed) {
      job_.explain_options.push_back(option.name);
      if (option.value) job_.explain_options.push_back(*option.value);
    }
    job_.baseline_options.update |= golden::environment_wants_update();
    job_.baseline_options.keep_pictures = !output_.report.empty();
    const auto sets_size = [](const std::string& text) { return text.starts_with("image.size"); };
    if (std::none_of(overrides.begin(), overrides.end(), sets_size))
      scene_options_.edits.emplace_back(use_check_size);
    job_.load = [this](const std::filesystem::path& path) {
      Input input = scene_options_.load(path);
      return golden::SceneToCheck{std::move(input.scene), std::move(input.warnings), std::move(input.files)};
    };

    golden::CheckOutcome outcome = check(job_);
    for (const golden::UnusedBaseline& baseline : outcome.unused) {
      fmt::print(output_.json ? stderr : stdout, "{} {}\n", describe(baseline.fate), baseline.file.string());
    }
    if (job_.prune && exit_status(outcome.results) == Exit::error)
      print_warning("nothing was pruned, since a scene could not be checked");
    output_.print(outcome.results);
    return std::move(outcome.results);
  }

  golden::CheckJob job_;
  SceneOptions scene_options_;
  ResultOptions output_{.title = "kiln check"};
};

const Registered<CheckCommand> registered("check", "Render scenes and compare them with their baselines");

}  // namespace
}  // namespace kiln::cli
