#include "tools/cli/render_request.hpp"

#include <algorithm>

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

// "watch:in.uv" gives "watch_in_uv".
std::string file_name_of(const DebugView& view) {
  std::string name = view.name();
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return c < 0x80 && !std::isalnum(c); }, '_');
  return name;
}

}  // namespace

bool RenderRequest::names_output() const {
  std::error_code missing;
  return !output.empty() && !output.ends_with('/') && !fs::is_directory(output, missing);
}

OutputPattern RenderRequest::pattern(const DebugView& view, const std::string& stem) const {
  std::string text = output;
  if (!names_output()) {
    const char* number = frames.animated || frames.turntable ? "_####" : "";
    std::string ending = frames.animated && !frames.turntable ? "_####.png" : ".png";
    if (format == Format::apng) ending = ".apng";
    if (format == Format::rgba) ending = ".rgba";
    if (format == Format::npy) ending = number + std::string(".npy");
    if (format == Format::exr) ending = number + std::string(".exr");
    text = fs::path(output) / (stem + (views.chosen.empty() ? "" : "_{view}") + ending);
  }
  constexpr std::string_view mark = "{view}";
  for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
    text.replace(at, mark.size(), file_name_of(view));
  return {text, format};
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
