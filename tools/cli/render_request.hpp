#pragma once

#include "tools/cli/frame_plan.hpp"
#include "tools/cli/output_pattern.hpp"
#include "tools/cli/scene_options.hpp"
#include "tools/cli/view_options.hpp"

namespace kiln::cli {

// The arguments of `kiln render`.
struct RenderRequest {
  std::vector<std::filesystem::path> inputs;
  std::string output;
  std::optional<Format> format;
  FrameOptions frames;
  SceneOptions scene;
  ViewOptions views;
  bool resume = false;
  bool show_stats = false;

  // False if -o is absent or a folder, so that kiln chooses the file's name.
  bool names_output() const;
  // Where a view goes. `stem` starts the name that kiln chooses.
  OutputPattern pattern(const DebugView& view, const std::string& stem = "{name}") const;
  // That of the first view. The others differ in nothing but {view}.
  OutputPattern pattern() const { return pattern(views.all().front()); }
  bool makes_sheet() const;
  // Otherwise --shard shares out the inputs.
  bool shards_frames() const;
  std::vector<std::filesystem::path> inputs_of_shard() const;
  // Whether a later run may want to finish this one. One file alone is either there or not.
  bool is_resumable() const { return resume || inputs.size() > 1 || pattern().is_numbered(); }
};

}  // namespace kiln::cli
