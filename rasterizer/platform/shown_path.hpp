#pragma once

#include <filesystem>
#include <string>

namespace kiln {

// For messages: a path inside the current folder is given from there, and any other in full.
inline std::string shown_path(const std::filesystem::path& path) {
  std::error_code unknown;
  const std::filesystem::path whole = path.lexically_normal();
  const std::string inside = whole.lexically_relative(std::filesystem::current_path(unknown)).string();
  return inside.empty() || inside.starts_with("..") ? whole.string() : inside;
}

}  // namespace kiln
