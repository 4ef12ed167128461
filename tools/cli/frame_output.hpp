// The places that frames go: numbered files, one stream, an APNG or a sprite sheet.
#pragma once

#include <memory>

#include "rasterizer/inspect/debug_view.hpp"
#include "tools/cli/job_stamp.hpp"
#include "tools/cli/output_pattern.hpp"

namespace kiln::cli {

// No file appears, or replaces an earlier one, until it is whole.
class FrameOutput {
 public:
  virtual ~FrameOutput() = default;

  // The slow part, which is done for several frames at once.
  virtual std::string encode(const ViewFrame&) const { return {}; }
  // Called in order.
  virtual void write(int frame, const ViewFrame& view, std::string& encoded) = 0;
  virtual void finish() {}
};

// A file for each frame, or if the pattern has no number, the frames back to back in one.
// `is_resumable` asks for receipts, if the format cannot hold its stamp.
std::unique_ptr<FrameOutput> frame_files(const OutputPattern& pattern, const std::filesystem::path& input,
                                         const JobStamp& stamp, bool is_resumable);
std::unique_ptr<FrameOutput> animated_png(const std::filesystem::path& path, int frames, double fps,
                                          const std::string& stamp);
// Frames fill it row by row from the top.
std::unique_ptr<FrameOutput> sprite_sheet(const std::filesystem::path& path, int columns, int rows,
                                          int cell_width, int cell_height, const std::string& stamp);

}  // namespace kiln::cli
