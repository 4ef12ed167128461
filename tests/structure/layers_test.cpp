// The rules of docs/architecture.md that can be read off the source.
#include <algorithm>
#include <filesystem>
#include <regex>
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
                                           "rasterizer/checker",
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

// Standard C++, with its streams and std::filesystem, is the same everywhere and may be used anywhere.
TEST_CASE("only rasterizer/platform/ calls the operating system") {
  // C++'s own headers have no extension, so a C header is the system's unless it is one of these libraries'.
  const std::regex c_header(R"(#\s*include\s*<(.*\.h)>)");
  const std::regex of_library(
      R"((assimp|EGL|fmt|GL|hwy|isa-l|oneapi|tbb|toml\+\+)/.*|(stb_|tiny).*|(httplib|png|xxhash|.*intrin|arm_neon)\.h)");
  // What needs no such header, or comes in through another.
  const std::regex system_use(
      R"re(<csignal>|platform/spawn\.hpp|"/(proc|sys|dev)/|\bstd::system\(|[^\w.>:](::)?()re"
      R"(alarm|dlopen|execv\w*|fdopen|fileno|fork|getpid|isatty|mkdtemp|mkstemp|mmap|popen|posix_\w+|pthread_\w+|)"
      R"(realpath|sched_\w+|setenv|setsockopt|strcasecmp|strsignal|sysconf|unlink|usleep)\()");
  int headers = 0;
  for (const char* folder : {"rasterizer", "effects", "tools"}) {
    for_each_line(folder, [&](const fs::path& file, const std::string& line) {
      if (file.parent_path().filename() == "platform") return;
      if (std::smatch header; line.starts_with('#') && std::regex_search(line, header, c_header)) {
        ++headers;
        CHECK(std::regex_match(header.str(1), of_library));
      }
      if (std::regex_search(line, system_use)) FAIL_CHECK("belongs in rasterizer/platform/");
    });
  }
  CHECK(headers > 50);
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
