#include "rasterizer/formats/assets/asset_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/core/text.hpp"

namespace kiln {
namespace {

namespace fs = std::filesystem;

// Empty if the path cannot be followed.
fs::path real_path(const fs::path& path) {
  std::error_code failure;
  return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path), failure);
}

bool is_there(const fs::path& path) {
  std::error_code failure;
  return fs::exists(path, failure);
}

}  // namespace

AssetFolder::AssetFolder(const fs::path& model, const fs::path& wider_root)
    : roots_{real_path(model.parent_path())} {
  if (!wider_root.empty()) roots_.push_back(real_path(wider_root));
}

// Of several entries that differ only in case, the first by name, so that every machine picks the same.
std::optional<fs::path> AssetFolder::child_in_any_case(const fs::path& folder, const fs::path& name) {
  if (is_there(folder / name)) return folder / name;
  const auto [listing, is_new] = listings_.try_emplace(folder);
  std::map<std::string, fs::path>& entries = listing->second;
  if (is_new) {
    std::error_code failure;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, failure)) {
      const fs::path found = entry.path().filename();
      fs::path& first = entries[lower_case(found.string())];
      if (first.empty() || found < first) first = found;
    }
  }
  const auto found = entries.find(lower_case(name.string()));
  return found == entries.end() ? std::nullopt : std::optional(folder / found->second);
}

fs::path AssetFolder::follow(const fs::path& folder, const fs::path& relative) {
  fs::path path = folder;
  for (const fs::path& name : relative.lexically_normal()) {
    const auto child = child_in_any_case(path, name);
    if (!child) return folder / relative.lexically_normal();
    path = *child;
  }
  return path;
}

bool AssetFolder::allows(const fs::path& path) const {
  const fs::path real = real_path(path);
  return std::any_of(roots_.begin(), roots_.end(), [&](const fs::path& root) {
    const fs::path relative = real.lexically_relative(root);
    return !relative.empty() && *relative.begin() != "..";
  });
}

std::optional<fs::path> AssetFolder::find(std::string reference, const Place& place) {
  std::replace(reference.begin(), reference.end(), '\\', '/');
  const bool has_drive = reference.size() > 1 && reference[1] == ':';
  if (!has_drive && (reference.find("://") != std::string::npos || reference.starts_with("file:"))) {
    throw Error(place,
                fmt::format("'{}' is a URL; save the file beside the model and use its name", reference));
  }
  if (reference.find('\0') != std::string::npos) throw Error(place, "a file name holds a zero byte");

  const fs::path folder = fs::path(place.file).parent_path();
  fs::path path = follow(folder, reference);
  // Exporters write absolute paths from the author's disk, and the files then travel beside the model.
  if (has_drive || (reference.starts_with('/') && !allows(path))) {
    const fs::path beside = follow(folder, fs::path(reference).filename());
    if (has_drive || is_there(beside)) path = beside;
  }
  if (!allows(path)) {
    throw Error(place, fmt::format("'{}' lies outside the model's folder; to allow that, give --asset-root "
                                   "a folder that holds it",
                                   reference));
  }
  if (!is_there(path)) return std::nullopt;
  if (!fs::is_regular_file(path)) throw Error(place, fmt::format("'{}' is not an ordinary file", reference));
  return path;
}

}  // namespace kiln
