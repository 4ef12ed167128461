#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace kiln::golden {

// `extension` is like ".png", and matches in any letter case.
bool has_extension(const std::filesystem::path& file, std::string_view extension);

// The files with that extension in a folder and below it, sorted. Hidden files and folders are passed over.
std::vector<std::filesystem::path> find_files(const std::filesystem::path& folder,
                                              std::string_view extension);

// One spelling for each place. A file that is itself a link keeps its own name.
std::filesystem::path located(const std::filesystem::path& file);

// Whether `path` is `folder` or lies below it. Neither needs to exist.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace kiln::golden
