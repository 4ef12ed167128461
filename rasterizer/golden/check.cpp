#include "rasterizer/golden/check.hpp"

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "rasterizer/core/error.hpp"
#include "rasterizer/core/stopwatch.hpp"
#include "rasterizer/golden/find_files.hpp"
#include "rasterizer/golden/side_by_side.hpp"
#include "rasterizer/platform/files.hpp"
#include "rasterizer/platform/processors.hpp"
#include "rasterizer/platform/shell_word.hpp"

namespace kiln::golden {
namespace {

namespace fs = std::filesystem;

constexpr const char* default_folder = "golden";

std::vector<fs::path> find_scenes(const std::vector<fs::path>& paths) {
  std::vector<fs::path> scenes;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    if (!fs::exists(path)) throw Error({path.string()}, "no such file or folder");
    const std::vector<fs::path> found =
        fs::is_directory(path) ? find_files(path, ".toml") : std::vector{path};
    if (found.empty()) throw Error({path.string()}, "there are no scene files (*.toml) in this folder");
    for (const fs::path& scene : found) {
      if (seen.insert(located(scene)).second) scenes.push_back(scene);
    }
  }
  return scenes;
}

class Run {
 public:
  Run(const CheckJob& job, const std::vector<fs::path>& scenes) : job_(job), scenes_(scenes) {}

  std::vector<Result> check_scene(const fs::path& path) {
    const SceneToCheck input = job_.load(path);
    const CheckSettings& settings = input.scene.scene().check;
    if (settings.skip) return {{path.string(), Status::skipped}};
    if (settings.name.find('/') != std::string::npos || settings.name.starts_with('.')) {
      throw Error({path.string()}, "a [check] name cannot hold a slash or start with a dot");
    }
    // The picture lacks something, so it must neither pass nor become a baseline.
    if (!input.warnings.empty()) return {{path.string(), Status::failed, input.warnings}};

    Renderer renderer(job_.render_options);
    std::vector<Result> results;
    for (const double time : job_.time ? std::vector{*job_.time} : settings.times) {
      results.push_back(check_frame(path, input, time, renderer));
    }
    const std::lock_guard lock(mutex_);
    finished_.insert(located(path));
    return results;
  }

  std::vector<UnusedBaseline> find_unused() const {
    std::vector<UnusedBaseline> unused;
    for (const fs::path& file : files_among_baselines()) {
      if (claims_.contains(located(file))) continue;
      const Provenance origin = read_provenance(file);
      if (origin.written_by_kiln && origin.scene.empty())
        continue;  // The Catch2 matcher's, or an edited scene's.
      const bool scene_exists = fs::exists(origin.scene);
      if (scene_exists && !finished_.contains(origin.scene)) continue;  // Its scene has had no say.
      const bool ours = scene_exists || (origin.written_by_kiln && was_searched(origin.scene));
      if (ours || searches_folders()) {
        unused.push_back({file, ours ? UnusedBaseline::Fate::prunable : UnusedBaseline::Fate::not_ours});
      }
    }
    return unused;
  }

  bool searches_folders() const {
    return std::all_of(job_.paths.begin(), job_.paths.end(),
                       [](auto& path) { return fs::is_directory(path); });
  }
  bool as_declared() const { return !job_.edited && !job_.time; }

 private:
  fs::path folder_for(const fs::path& scene) const {
    return job_.golden.empty() ? scene.parent_path() / default_folder : job_.golden;
  }

  Result check_frame(const fs::path& path, const SceneToCheck& input, double time, Renderer& renderer) {
    const Stopwatch stopwatch;
    const Scene& scene = input.scene.scene();
    const std::string suffix = time == 0 ? "" : fmt::format("@{}", time);
    const std::string name = scene.check.name.empty() ? path.stem().string() : scene.check.name;
    const fs::path baseline = folder_for(path) / (name + suffix + ".png");
    claim(baseline, path, input.files);
    if (job_.baseline_options.update) refuse_another_scenes_picture(baseline);

    const Candidate candidate{input.scene.render(renderer, {time}), as_declared() ? path : fs::path(),
                              [&] { return map_sources(input.scene, renderer, {time}); }};
    Result result = check_baseline(candidate, baseline, scene.check.tolerance, job_.baseline_options);
    result.name = path.string() + suffix;
    if (result.status == Status::missing) result.notes.emplace_back("to write it, add --update");
    if (!result.suspects.empty()) result.explain_command = explain_command(path, scene, time);
    result.seconds = stopwatch.seconds();
    return result;
  }

  void claim(const fs::path& baseline, const fs::path& scene, const std::vector<fs::path>& inputs) {
    for (const fs::path& input : inputs) {
      std::error_code absent;
      if (fs::equivalent(input, baseline, absent)) {
        throw Error({baseline.string()}, "the scene reads this file, so it cannot also be its baseline");
      }
    }
    const std::lock_guard lock(mutex_);
    const fs::path& owner = claims_.try_emplace(located(baseline), scene).first->second;
    if (owner != scene) {
      throw Error({baseline.string()},
                  fmt::format("both {} and {} want this baseline; give one a [check] name", owner.string(),
                              scene.string()));
    }
  }

  // A picture that kiln did not write may be another scene's texture. That is rare, and takes loading them
  // all.
  void refuse_another_scenes_picture(const fs::path& baseline) {
    const std::optional<FileState> picture = file_state(baseline);
    if (!picture || scenes_.size() == 1 || read_provenance(baseline).written_by_kiln) return;
    std::call_once(readers_are_known_, [&] {
      for (const fs::path& scene : scenes_) note_files_read_by(scene);
    });
    if (const auto reader = readers_.find(picture->id); reader != readers_.end()) {
      throw Error({baseline.string()},
                  reader->second.string() + " reads this file, so it cannot be a baseline");
    }
  }

  void note_files_read_by(const fs::path& scene) try {
    if (!file_state(scene)) return;  // A pipe can be read only once.
    for (const fs::path& file : job_.load(scene).files) {
      if (const auto state = file_state(file)) readers_.try_emplace(state->id, scene);
    }
  } catch (const std::exception&) {
    // The scene reports this in its own turn.
  }

  std::string explain_command(const fs::path& path, const Scene& scene, double time) const {
    std::string command = "kiln explain " + shell_word(path.string());
    for (const std::string& option : job_.explain_options) command += " " + shell_word(option);
    const auto& options = job_.explain_options;
    if (scene.check.size && std::find(options.begin(), options.end(), "--size") == options.end()) {
      command += fmt::format(" --size {}x{}", scene.image.width, scene.image.height);
    }
    if (time != 0 && !job_.time) command += fmt::format(" --time {}", time);
    return command + " --pixel ";
  }

  bool was_searched(const fs::path& scene) const {
    return std::any_of(job_.paths.begin(), job_.paths.end(),
                       [&](auto& path) { return is_within(scene, path); });
  }

  // Includes default folders whose scenes have all gone.
  std::vector<fs::path> files_among_baselines() const {
    std::set<fs::path> folders;
    for (const fs::path& scene : scenes_) folders.insert(folder_for(scene));
    std::map<fs::path, fs::path> files;
    for (const fs::path& folder : folders) {
      if (!fs::is_directory(folder)) continue;
      for (const fs::path& file : find_files(folder, ".png")) files.emplace(located(file), file);
    }
    for (const fs::path& path : job_.paths) {
      if (!job_.golden.empty() || !fs::is_directory(path)) continue;
      for (const fs::path& file : find_files(path, ".png")) {
        if (file.parent_path().filename() == default_folder) files.emplace(located(file), file);
      }
    }
    std::vector<fs::path> sorted;
    for (const auto& entry : files) sorted.push_back(entry.second);
    return sorted;
  }

  const CheckJob& job_;
  const std::vector<fs::path>& scenes_;
  std::once_flag readers_are_known_;
  std::map<FileId, fs::path> readers_;
  std::mutex mutex_;
  std::map<fs::path, fs::path> claims_;  // From a baseline to the scene that uses it.
  std::set<fs::path> finished_;          // Scenes that have claimed all their baselines.
};

}  // namespace

CheckOutcome check(const CheckJob& job) {
  const std::vector<fs::path> scenes = find_scenes(job.paths);
  Run run(job, scenes);
  if (job.prune && !(run.searches_folders() && run.as_declared())) {
    throw Error(
        "--prune needs a whole run: only folders, and no option that changes the scenes or their times");
  }

  CheckOutcome outcome;
  tbb::task_arena(working_threads(job.render_options.threads)).execute([&] {
    outcome.results =
        judge_side_by_side(scenes, [&](const fs::path& scene) { return run.check_scene(scene); });
  });
  if (run.as_declared()) outcome.unused = run.find_unused();
  const auto is_error = [](const Result& result) { return result.status == Status::error; };
  if (job.prune && std::none_of(outcome.results.begin(), outcome.results.end(), is_error)) {
    for (UnusedBaseline& baseline : outcome.unused) {
      if (baseline.fate != UnusedBaseline::Fate::prunable) continue;
      fs::remove(baseline.file);
      baseline.fate = UnusedBaseline::Fate::pruned;
    }
  }
  return outcome;
}

}  // namespace kiln::golden
