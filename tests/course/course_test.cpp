// Follows docs/course as a student would, in a copy of it.
#include <algorithm>
#include <sstream>
#include <vector>

#include "rasterizer/platform/files.hpp"
#include "rasterizer/platform/shell_word.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/shell.hpp"

namespace kiln::test {
namespace {

namespace fs = std::filesystem;

// The pieces of `text` that lie between `open` and the next `close`.
std::vector<std::string> between(const std::string& text, const std::string& open, const std::string& close) {
  std::vector<std::string> pieces;
  for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
    at += open.size();
    pieces.push_back(text.substr(at, text.find(close, at) - at));
  }
  return pieces;
}

std::vector<std::string> blocks(const std::string& page, const std::string& language) {
  return between(page, "```" + language + "\n", "```");
}

// With one blank between words, so that indentation and line breaks do not count.
std::string words(const std::string& text) {
  std::istringstream stream(text);
  std::string result;
  for (std::string word; stream >> word;) result += (result.empty() ? "" : " ") + word;
  return result;
}

// A quotation may leave things out, with a line of three dots.
void check_quotations(const std::string& page, const std::string& language, const std::string& original) {
  const std::string whole = words(original);
  for (const std::string& block : blocks(page, language)) {
    for (const std::string& piece : between("..." + block, "...", "...")) {
      INFO("quoted:\n" << piece << "\nfrom:\n" << original);
      CHECK(whole.find(words(piece)) != std::string::npos);
    }
  }
}

std::vector<std::string> lessons() {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(source_dir() / "docs/course")) {
    if (fs::exists(entry.path() / "scene.toml")) names.push_back(entry.path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

// One copy and one shader cache serve all the tests, since compiling is most of their time.
class Course {
 public:
  Course() {
    fs::create_directories(root_ / "docs");
    fs::copy(source_dir() / "docs/course", root_ / "docs/course", fs::copy_options::recursive);
    fs::copy(source_dir() / "scenes", root_ / "scenes", fs::copy_options::recursive);
  }

  fs::path operator/(const std::string& name) const { return root_ / "docs/course" / name; }

  ShellResult run(const std::string& folder, const std::string& script) const {
    return shell(*this / folder,
                 "set -e\nexport XDG_CACHE_HOME=" + shell_word(root_ / "cache") + "\n" + script);
  }

 private:
  TempDir root_;
};

const Course& course() {
  static const Course copy;
  return copy;
}

}  // namespace

TEST_CASE("each lesson's commands run, and give the pictures and the text that it shows") {
  REQUIRE(lessons().size() >= 10);
  for (const std::string& lesson : lessons()) {
    INFO(lesson);
    const ShellResult result = course().run(lesson, "../follow 2>&1");
    INFO(result.out);
    CHECK(result.status == 0);

    const std::string page = read_file(course() / lesson / "README.md");
    check_quotations(page, "cpp", read_file(course() / lesson / "shader.cpp"));
    check_quotations(page, "toml", read_file(course() / lesson / "scene.toml"));
    check_quotations(page, "text", result.out);
    for (const std::string& picture : between(page, "](images/", ")")) {
      INFO(picture);
      CHECK(fs::exists(course() / lesson / picture));
    }
  }
}

TEST_CASE("each exercise fails until it is solved") {
  for (const std::string& lesson : lessons()) {
    INFO(lesson);
    const ShellResult starter = course().run(lesson, "kiln check scene.toml --shader shader.cpp");
    CHECK(starter.status == 1);
    CHECK(starter.out.find("pixels differ") != std::string::npos);

    const ShellResult solved = course().run(lesson, "kiln check scene.toml --shader solution.cpp");
    INFO(solved.out << solved.err);
    CHECK(solved.status == 0);
    CHECK(solved.err.find("warning") == std::string::npos);
  }
}

TEST_CASE("the examples run, and are about as short as their GLSL") {
  const ShellResult result = course().run("examples", "../follow");
  INFO(result.err);
  CHECK(result.status == 0);
  for (const std::string name : {"mandelbrot", "ray_marcher"}) {
    const auto size = [&](const char* ending) {
      return words(read_file(course() / "examples" / (name + ending))).size();
    };
    // The #include, the struct and KILN_EFFECT take a fixed number of characters.
    CHECK(size(".cpp") < size(".glsl") * 11 / 10 + 150);
  }
}

TEST_CASE("the porting page quotes the example as it is") {
  const std::string page = read_file(source_dir() / "docs/porting-glsl.md");
  check_quotations(page, "cpp", read_file(course() / "examples/mandelbrot.cpp"));
  check_quotations(page, "glsl", read_file(course() / "examples/mandelbrot.glsl"));
}

TEST_CASE("the course's links lead somewhere, and its index lists every lesson") {
  const std::string index = read_file(course() / "README.md");
  std::vector<std::string> folders = lessons();
  for (const std::string& lesson : folders) CHECK(index.find(lesson + "/README.md") != std::string::npos);

  folders.insert(folders.end(), {".", "examples"});
  for (const std::string& name : folders) {
    const fs::path folder = source_dir() / "docs/course" / name;
    for (const std::string& link : between(read_file(folder / "README.md"), "](", ")")) {
      INFO(name << ": " << link);
      CHECK(fs::exists(folder / link.substr(0, link.find('#'))));
    }
  }
}

}  // namespace kiln::test
