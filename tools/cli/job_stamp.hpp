#pragma once

#include "rasterizer/core/fingerprint.hpp"
#include "rasterizer/inspect/debug_view.hpp"
#include "tools/cli/frame_plan.hpp"

namespace kiln::cli {

struct RenderRequest;

// A fingerprint of all that decides the pixels, by which --resume tells this job's files from another's.
// Nothing else goes in, so that every machine, folder, shard and range of frames gives a frame the same one.
class JobStamp {
 public:
  // `loading_began` is from before the first of the scene's files was read.
  JobStamp(const RenderRequest& request, const FramePlan& plan,
           const std::vector<std::filesystem::path>& files, std::filesystem::file_time_type loading_began);

  JobStamp for_view(const DebugView& view) const;
  std::string of_frame(int frame) const;
  // For a file that holds every frame.
  std::string of_all() const;

 private:
  Fingerprint job_;
  FramePlan plan_;
};

}  // namespace kiln::cli
