#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace kiln::test {

std::filesystem::path source_dir();
std::filesystem::path binary_dir();

// The folder of public models and images that KILN_TEST_DATA names. Without it, reports a skip.
std::optional<std::filesystem::path> data_dir();

// An empty folder that is removed at the end of the scope.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  // Writes a file, and any folders above it, and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace kiln::test
