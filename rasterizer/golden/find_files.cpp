#include "rasterizer/golden/find_files.hpp"

#include <algorithm>

#include "rasterizer/core/text.hpp"

namespace kiln::golden {

namespace fs = std::filesystem;

namespace {

// Whether a link leads to a folder that the way to it has already passed through.
bool leads_back(const fs::path& link, int depth) {
  fs::path passed = link;
  for (; depth >= 0; --depth) {
    if (is_within(passed = passed.parent_path(), link)) return true;
  }
  return false;
}

}  // namespace

bool has_extension(const fs::path& file, std::string_view extension) {
  return lower_case(file.extension().string()) == extension;
}

std::vector<fs::path> find_files(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
  for (; entry != end(entry); ++entry) {
    const fs::path& path = entry->path();
    const bool loops_back = entry->is_symlink() && leads_back(path, entry.depth());
    if (loops_back || path.filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (has_extension(path, extension) && !entry->is_directory()) {
      files.push_back(path);
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

fs::path located(const fs::path& file) {
  return fs::weakly_canonical(fs::absolute(file).parent_path()) / file.filename();
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path way = fs::relative(fs::absolute(path), fs::absolute(folder));
  return !way.empty() && *way.begin() != "..";
}

}  // namespace kiln::golden
