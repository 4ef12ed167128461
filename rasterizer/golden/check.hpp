// Rendering scenes and comparing them with their baselines.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "rasterizer/golden/baseline.hpp"
#include "rasterizer/scene/prepared_scene.hpp"

namespace kiln::golden {

struct SceneToCheck {
  PreparedScene scene;
  std::vector<std::string> warnings;
  std::vector<std::filesystem::path> files;  // That went into it.
};

struct CheckJob {
  std::vector<std::filesystem::path> paths;  // Inputs, and folders to search for scene files.
  std::filesystem::path golden;              // By default, a folder named golden beside each scene.
  std::function<SceneToCheck(const std::filesystem::path&)> load;  // Called from several threads.
  RenderOptions render_options;
  BaselineOptions baseline_options;

  std::optional<double> time;  // In place of the times that each scene declares.
  bool edited = false;         // Whether `load` changes the scenes, as --set does.
  bool prune = false;
  std::vector<std::string> explain_options;  // What else `kiln explain` needs to draw the same frames.
};

struct UnusedBaseline {
  enum class Fate {
    prunable,
    pruned,
    not_ours,  // kiln did not write it for a scene in the paths of this run.
  };
  std::filesystem::path file;
  Fate fate = Fate::not_ours;
};

struct CheckOutcome {
  std::vector<Result> results;  // One for each frame, or for a scene that gave none, in a fixed order.
  std::vector<UnusedBaseline> unused;
};

// A scene that cannot be loaded or drawn is a result, and stops any pruning. Throws Error if a path holds no
// scene, or if the job asks to prune after checking only single files or edited scenes.
CheckOutcome check(const CheckJob& job);

// The surfaces that reach each pixel of a frame.
SourceMap map_sources(const PreparedScene& scene, Renderer& renderer, const Moment& moment);

}  // namespace kiln::golden
