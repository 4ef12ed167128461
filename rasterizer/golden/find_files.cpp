#include "rasterizer/golden/find_files.hpp"

#include <algorithm>

namespace kiln::golden {

namespace fs = std::filesystem;

bool has_extension(const fs::path& file, std::string_view extension) {
  const std::string own = file.extension().string();
  return std::equal(own.begin(), own.end(), extension.begin(), extension.end(),
                    [](unsigned char a, char b) { return std::tolower(a) == b; });
}

std::vector<fs::path> find_files(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
  for (; entry != end(entry); ++entry) {
    const fs::path& path = entry->path();
    const bool loops_back = entry->is_symlink() && is_within(path.parent_path(), path);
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
