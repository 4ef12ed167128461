// Comparing image files, whatever made them.
#pragma once

#include <filesystem>

#include "rasterizer/golden/result.hpp"

namespace kiln::golden {

struct DiffJob {
  std::filesystem::path expected, actual;  // Two files or two folders.
  std::filesystem::path difference;        // If given, a file or a folder likewise.
  Tolerance tolerance;
  bool keep_pictures = false;  // Of failures, for the HTML report.
};

// Throws Error if either file is unreadable.
Result diff_files(const DiffJob& job);

// Pairs the PNGs in two trees by name, and draws the differences of those that fail. Sorted by name.
std::vector<Result> diff_folders(const DiffJob& job);

}  // namespace kiln::golden
