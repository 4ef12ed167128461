// Finds the files that a model refers to. People render models that they did not write, so a reference
// cannot lead out of the model's folder, not even through a symbolic link, or name a device or a URL.
#pragma once

#include <filesystem>
#include <map>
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
  std::optional<std::filesystem::path> find(std::string reference, const Place& place);

  // Whatever find() gives lies under one of these folders, whose paths hold no links.
  const std::vector<std::filesystem::path>& roots() const { return roots_; }

 private:
  std::optional<std::filesystem::path> child_in_any_case(const std::filesystem::path& folder,
                                                         const std::filesystem::path& name);
  std::filesystem::path follow(const std::filesystem::path& folder, const std::filesystem::path& relative);
  bool allows(const std::filesystem::path& path) const;

  std::vector<std::filesystem::path> roots_;
  // The entries of each folder that was searched, by their names in lower case.
  std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

}  // namespace kiln
