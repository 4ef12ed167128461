// Finds the files that a model refers to. People render models that they did not write, so a reference
// cannot lead out of the model's folder, not even through a symbolic link, or name a device or a URL.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "rasterizer/core/error.hpp"

namespace kiln {

class AssetFolder {
 public:
  // `wider_root` may be empty.
  AssetFolder(const std::filesystem::path& model, const std::filesystem::path& wider_root);

  // The file that `reference` names, relative to the file at `place`; nothing if it does not exist.
  // As on Windows, where many models are made, backslashes separate folders and letter case is free.
  // Throws Error for a reference that is not allowed.
  std::optional<std::filesystem::path> find(std::string reference, const Place& place) const;

 private:
  bool allows(const std::filesystem::path& path) const;

  std::vector<std::filesystem::path> roots_;
};

}  // namespace kiln
