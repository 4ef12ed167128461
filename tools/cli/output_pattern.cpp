#include "tools/cli/output_pattern.hpp"

#include <fmt/core.h>

#include "rasterizer/core/error.hpp"
#include "rasterizer/core/text.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln::cli {
namespace {

Format format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension.empty() || extension == ".png") return Format::png;
  if (extension == ".apng") return Format::apng;
  if (extension == ".rgba") return Format::rgba;
  if (extension == ".npy") return Format::npy;
  if (extension == ".exr") return Format::exr;
  throw Error(
      fmt::format("cannot write {}: kiln writes .png, .apng, .rgba, .npy and .exr. For other formats, pipe "
                  "'--format rgba -o -' into ffmpeg",
                  path.string()));
}

// In one pass, so that an input's name is never itself taken for a placeholder.
std::string expand(std::string_view pattern, const std::filesystem::path& input) {
  const std::string extension = input.extension().string();
  const std::pair<std::string_view, std::string> placeholders[] = {
      {"{name}", input.stem().string()},
      {"{ext}", extension.empty() ? "" : extension.substr(1)},
      {"{dir}", std::filesystem::absolute(input).lexically_normal().parent_path().filename().string()}};
  std::string text;
  while (!pattern.empty()) {
    std::pair<std::string_view, std::string> next{pattern.substr(0, 1), {pattern.front()}};
    for (const auto& placeholder : placeholders) {
      if (pattern.starts_with(placeholder.first)) next = placeholder;
    }
    text += next.second;
    pattern.remove_prefix(next.first.size());
  }
  return text;
}

}  // namespace

Format parse_format(const std::string& name) {
  if (name == "png") return Format::png;
  if (name == "apng") return Format::apng;
  if (name == "rgba") return Format::rgba;
  if (name == "npy") return Format::npy;
  if (name == "exr") return Format::exr;
  throw Error("expected png, apng, rgba, npy or exr");
}

OutputPattern::OutputPattern(const std::string& pattern, std::optional<Format> format)
    : before_(pattern), format_(format ? *format : format_of(pattern)) {
  const std::size_t last = pattern.rfind('#');
  if (last == std::string::npos || pattern.find('/', last) != std::string::npos) return;
  const std::size_t first = pattern.find_last_not_of('#', last) + 1;
  before_ = pattern.substr(0, first);
  after_ = pattern.substr(last + 1);
  digits_ = last + 1 - first;
}

std::filesystem::path OutputPattern::path(const std::filesystem::path& input, int frame) const {
  if (is_stdout()) return standard_output;
  const std::string number = is_numbered() ? fmt::format("{:0{}}", frame, digits_) : "";
  return expand(before_, input) + number + expand(after_, input);
}

}  // namespace kiln::cli
