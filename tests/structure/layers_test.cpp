// The rules of docs/architecture.md that can be read off the source.
#include <algorithm>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "rasterizer/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace {

namespace fs = std::filesystem;

// Calls visit(line) for each line of code under a folder of the project.
template <class Visit>
void for_each_line(const std::string& folder, Visit visit) {
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(kiln::test::source_dir() / folder)) {
    if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
    std::istringstream text(kiln::read_file(entry.path()));
    for (std::string line; std::getline(text, line);) {
      INFO(entry.path() << ": " << line);
      visit(entry.path(), line.substr(0, line.find("//")));
    }
  }
}

bool includes(const std::string& line, const std::string& folder) {
  return line.starts_with("#include \"" + folder + "/");
}

}  // namespace

TEST_CASE("a folder includes only the folders before it") {
  const std::vector<std::string> layers = {"rasterizer/core",
                                           "rasterizer/platform",
                                           "rasterizer/image",
                                           "rasterizer/simd",
                                           "rasterizer/shading",
                                           "rasterizer/stages",
                                           "rasterizer/pipeline",
                                           "rasterizer/compiler",
                                           "rasterizer/scene",
                                           "rasterizer/formats",
                                           "rasterizer/inspect",
                                           "rasterizer/golden",
                                           "effects",
                                           "tools",
                                           "tests"};
  int checked = 0;
  for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
    for_each_line(*layer, [&](const fs::path&, const std::string& line) {
      if (!line.starts_with("#include \"")) return;
      ++checked;
      CHECK(std::none_of(layer + 1, layers.end(),
                         [&](const std::string& later) { return includes(line, later); }));
    });
  }
  CHECK(checked > 100);
}

TEST_CASE("an effect includes only the effect author's header") {
  for_each_line("effects", [](const fs::path& file, const std::string& line) {
    if (file.extension() == ".cpp" && line.starts_with("#include"))
      CHECK(line == "#include <kiln/effect.hpp>");
  });
}

TEST_CASE("the rasterizer never names an effect") {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(kiln::test::source_dir() / "effects")) {
    if (entry.path().extension() == ".cpp") names.push_back('"' + entry.path().stem().string() + '"');
  }
  REQUIRE(!names.empty());
  for_each_line("rasterizer", [&](const fs::path&, const std::string& line) {
    for (const std::string& name : names) {
      if (line.find(name) != std::string::npos) FAIL_CHECK("names " << name);
    }
  });
}
