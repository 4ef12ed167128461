#include "tests/support/paths.hpp"

#include <cstdlib>
#include <fstream>

#include "tests/support/skip.hpp"

namespace kiln::test {

namespace fs = std::filesystem;

fs::path source_dir() { return KILN_SOURCE_DIR; }
fs::path binary_dir() { return KILN_BINARY_DIR; }

std::optional<fs::path> data_dir() {
  const char* folder = std::getenv("KILN_TEST_DATA");
  return needs(folder && *folder, "KILN_TEST_DATA") ? std::optional<fs::path>(folder) : std::nullopt;
}

TempDir::TempDir() {
  std::string name = (fs::temp_directory_path() / "kiln-test-XXXXXX").string();
  if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempDir::write(const fs::path& name, std::string_view content) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

}  // namespace kiln::test
