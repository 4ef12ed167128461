#include "tools/cli/render_request.hpp"

namespace kiln::cli {

namespace fs = std::filesystem;

bool RenderRequest::names_output() const {
  std::error_code missing;
  return !output.empty() && !output.ends_with('/') && !fs::is_directory(output, missing);
}

OutputPattern RenderRequest::pattern(const std::string& stem) const {
  if (names_output()) return {output, format};
  std::string ending = frames.animated && !frames.turntable ? "_####.png" : ".png";
  if (format == Format::apng) ending = ".apng";
  if (format == Format::rgba) ending = ".rgba";
  if (format == Format::npy) ending = frames.animated || frames.turntable ? "_####.npy" : ".npy";
  return {(fs::path(output) / (stem + ending)).string(), format};
}

bool RenderRequest::makes_sheet() const {
  return frames.turntable > 0 && pattern().format() == Format::png && !pattern().is_numbered();
}

bool RenderRequest::shards_frames() const {
  if (makes_sheet() || pattern().format() == Format::apng) return false;
  return (frames.animated || frames.turntable > 0) && (pattern().is_numbered() || pattern().is_stdout());
}

std::vector<fs::path> RenderRequest::inputs_of_shard() const {
  const std::size_t stride = shards_frames() ? 1 : frames.shards;
  std::vector<fs::path> share;
  for (std::size_t i = frames.shard % stride; i < inputs.size(); i += stride) share.push_back(inputs[i]);
  return share;
}

}  // namespace kiln::cli
