// One input's share of `kiln render`.
#pragma once

#include "rasterizer/core/stopwatch.hpp"
#include "tools/cli/frame_output.hpp"
#include "tools/cli/render_request.hpp"
#include "tools/cli/render_stats.hpp"

namespace kiln::cli {

// Each step throws Error.
class RenderJob {
 public:
  // Loads the input, which several jobs may do at once.
  RenderJob(const RenderRequest& request, const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }
  const std::vector<std::filesystem::path>& files_read() const { return input_.files; }
  // Calls `visit` for each file that the job is to write, in whichever shard.
  void for_each_output(const std::function<void(const std::filesystem::path&)>& visit) const;

  void run(Renderer& renderer);

 private:
  // Where one view goes.
  struct Destination {
    OutputPattern pattern;
    JobStamp stamp;
  };

  bool is_done(int frame, const Destination& to) const;
  std::vector<int> frames_to_draw() const;
  std::unique_ptr<FrameOutput> open_output(const Destination& to) const;
  void draw(const std::vector<int>& frames, Renderer& renderer);

  const RenderRequest& request_;
  const std::filesystem::path path_;
  const Stopwatch loading_;
  const std::filesystem::file_time_type loading_began_ = std::filesystem::file_time_type::clock::now();
  const Input input_;
  const ImageSettings& image_;
  const FramePlan plan_;
  std::vector<DebugView> views_;
  std::vector<Destination> destinations_;  // One for each view.
  RenderStats stats_;
};

}  // namespace kiln::cli
