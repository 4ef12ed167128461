// One input's share of `kiln render`.
#pragma once

#include "rasterizer/core/stopwatch.hpp"
#include "tools/cli/frame_output.hpp"
#include "tools/cli/frame_plan.hpp"
#include "tools/cli/render_stats.hpp"
#include "tools/cli/scene_options.hpp"
#include "tools/cli/view_options.hpp"

namespace kiln::cli {

// The options, which all inputs share.
struct RenderRequest {
  std::string output;
  std::optional<Format> format;
  FrameOptions frames;
  SceneOptions scene;
  ViewOptions views;
  bool resume = false;
  bool show_stats = false;

  // False if -o is absent or a folder, so that kiln chooses the file's name.
  bool names_output() const;
  // `stem` starts the name that kiln chooses.
  OutputPattern pattern(const std::string& stem = "{name}") const;
  bool makes_sheet() const;
  // Otherwise --shard shares out the inputs.
  bool shards_frames() const;
};

// Each step throws Error.
class RenderJob {
 public:
  // Loads the input, which several jobs may do at once.
  RenderJob(const RenderRequest& request, const std::filesystem::path& path);

  void run(Renderer& renderer);

 private:
  bool is_read_by_scene(const std::filesystem::path& file) const;
  std::vector<int> frames_to_draw() const;
  std::unique_ptr<FrameOutput> open_output() const;
  void draw(const std::vector<int>& frames, Renderer& renderer);

  const RenderRequest& request_;
  const std::filesystem::path path_;
  const Stopwatch loading_;
  const Input input_;
  const ImageSettings& image_;
  const FramePlan plan_;
  OutputPattern pattern_;
  RenderStats stats_;
};

}  // namespace kiln::cli
