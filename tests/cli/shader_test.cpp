// Own shaders, explanations and views through the command line. Each compilation costs half a second.
#include <chrono>

#include "rasterizer/compiler/cache.hpp"
#include "rasterizer/compiler/diagnostics.hpp"
#include "rasterizer/inspect/palette.hpp"
#include "tests/cli/workspace.hpp"

using namespace kiln;
using test::shader_with;
using Folder = test::Workspace;
namespace fs = std::filesystem;

namespace {

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("kiln new writes a shader and a scene that work, and replaces nothing") {
  const Folder folder;
  folder.run(
      "kiln new shader '2 light'; kiln new scene room; kiln render '2 light.cpp' room.toml --size 32x18");
  CHECK(folder.color("'2 light.cpp' --set 'ink=#123456'") == "123456ff");
  CHECK(has(folder.error_of("kiln render '2 light.cpp' --set rings=many"), "error: --set rings=many: "));
  folder.write("room.toml", "mine");
  CHECK(has(folder.error_of("kiln new scene room.toml"), "room.toml exists already"));
  CHECK(read_file(folder / "room.toml") == "mine");
}

TEST_CASE("a shader is compiled again only when it or a file that it includes has changed") {
  const Folder folder;
  folder.write("my $haders #1/red.hpp", "constexpr float red = 1;");
  folder.write("my $haders #1/a.cpp", shader_with("return Vec4(red, 0, blue, 1);", "#include \"red.hpp\""));
  const std::string shader = shell_word(std::string("my $haders #1/a.cpp"));

  folder.run("for i in 1 2 3; do kiln render " + shader +
             " --size 1x1 -o $i.png & done; wait; cmp 1.png 2.png; cmp 1.png 3.png");
  CHECK(folder.compilations() == 1);
  folder.run("touch my*/*");
  CHECK(folder.color(shader + " --set blue=0.5") == "ff00bcff");
  CHECK(folder.compilations() == 1);

  // The same size and the same time.
  folder.run("cp -p my*/red.hpp old; sed -i s/1/0/ my*/red.hpp; touch -r old my*/red.hpp");
  CHECK(folder.color(shader) == "000000ff");
  folder.run("sed -i 's/red, 0/red, 1/' my*/a.cpp");
  CHECK(folder.color(shader) == "00ff00ff");
  CHECK(folder.compilations() == 3);

  folder.write(
      "scene.toml",
      "materials.m = { effect = 'mine', blue = 1 }\nobjects = [{ shape = 'screen', material = 'm' }]");
  CHECK(folder.color("scene.toml --shader " + shader) == "00ffffff");
  CHECK(has(folder.error_of("cp my*/a.cpp mine.cpp; kiln render scene.toml"), "unknown effect 'mine'"));
  CHECK(has(folder.error_of("rm my*/red.hpp; kiln render " + shader), "a.cpp:3:10: "));
}

TEST_CASE("--resume redraws after a change to a file that the shader includes") {
  const Folder folder;
  folder.write("a.cpp", shader_with("return Vec4(red, 0, 0, 1);", "#include \"red.hpp\""));
  for (const std::uint8_t red : {0, 255}) {
    folder.write("red.hpp", "constexpr float red = " + std::to_string(red) + ";");
    folder.run("kiln render a.cpp --size 1x1 --resume");
    CHECK(folder.image("a.png") == Image(1, 1, {red, 0, 0, 255}));
  }
}

TEST_CASE("shaders are refused if kiln's headers are not those that it was built with") {
  const Folder folder;
  folder.write("a.cpp", shader_with("return Vec4(1);"));
  fs::create_directories(folder / "include/kiln");
  fs::copy(test::source_dir() / "rasterizer", folder / "include/kiln/rasterizer",
           fs::copy_options::recursive);
  folder.run(
      "cp include/kiln/rasterizer/include/kiln/effect.hpp include/kiln; mkdir bin; cp \"$(command -v kiln)\" "
      "bin\n"
      "echo >>include/kiln/rasterizer/core/object.hpp");
  CHECK(has(folder.error_of("bin/kiln render a.cpp"), "object.hpp: this has changed since kiln was built"));
}

TEST_CASE("a built-in effect compiled as a user's shader gives the same pixels") {
  const Folder folder;
  const std::string scene =
      shell_word(test::source_dir() / "scenes/ripple.toml") + " --size 160x90 --time 0.8 ";
  fs::copy_file(test::source_dir() / "effects/ripple.cpp", folder / "copy.cpp");
  folder.run("kiln render " + scene + "-o a.png; kiln render " + scene + "-o b.png --shader copy.cpp");
  CHECK(folder.image("a.png") == folder.image("b.png"));
  CHECK(folder.compilations() == 1);
}

TEST_CASE("only the variant in use is compiled, and all give the same pixels") {
  const Folder folder;
  folder.write(
      "a.cpp",
      shader_with("Float noise = fract(1e4 * sin(1e3 * in.uv.x + float(std::pow(1.5 + blue, 7.3))));\n"
                  "WATCH(noise);\nreturn Vec4(noise);"));
  folder.run("kiln render a.cpp --size 16x16 --isa portable -o a.png");
  CHECK(folder.compilations() == 1);
  folder.run("kiln render a.cpp --size 16x16 -o b.png; cmp a.png b.png");
  const std::size_t before = folder.compilations();
  const std::string text = folder.run("kiln explain a.cpp --size 16x16 --pixel 3,4");
  CHECK(folder.compilations() == before + 1);
  CHECK(has(text, " a.cpp:8\n"));
  CHECK(has(text, "Stored as " + hex_text(read_image(folder / "a.png").at(3, 4))));
}

TEST_CASE("a compile error points at the author's line, with a hint") {
  const Folder folder;
  folder.write("a.cpp", shader_with("vec3 n = in.normal;\nVec2 p = in.position.xy;\nif (in.uv.x > 0) return "
                                    "Vec4(1);\nreturn Vec4(0);"));
  const std::string error = folder.error_of("kiln render a.cpp");
  INFO(error);
  for (const char* part :
       {"a.cpp:7:", "with a capital", "a.cpp:8:", "write .xy()", "a.cpp:9:", "select(condition, a, b)"})
    CHECK(has(error, part));
  CHECK((!has(error, "kiln::") && !has(error, ".hpp") && error.size() < 1500));
  CHECK(!fs::exists(folder / "a.png"));

  folder.write("c.cpp", shader_with("Vec4 c;\nc.rgb() = in.normal;\nreturn c;"));
  CHECK(has(folder.error_of("kiln render c.cpp"), "a swizzle cannot be assigned to"));
  CHECK(has(folder.error_of("iconv -t UTF-16 a.cpp > b.cpp; kiln render b.cpp"), "save it as UTF-8"));
  CHECK(has(folder.error_of("kiln render missing.cpp"), "missing.cpp"));
  CHECK(has(folder.error_of("CXX=no-such-compiler kiln render a.cpp"), "'no-such-compiler' was not found"));
  CHECK(has(folder.error_of("XDG_CACHE_HOME=a.cpp kiln render a.cpp"), "set XDG_CACHE_HOME"));
}

TEST_CASE("an error inside a template moves to the author's line, for both compilers") {
  const std::string output = GENERATE(
      "/k/v.hpp: In instantiation of 'f()':\n/k/w.hpp:3:1:   required from 'g()'\n/my.cpp:7:9:   required "
      "from here\n"
      "/k/v.hpp:20:5: error: static assertion failed: no kiln::Vector<kiln::glsl::Float, 3> "
      "here\n/k/v.hpp:21:5: error: more\n",
      "/k/v.hpp:20:5: error: static_assert failed due to requirement 'x' \"no "
      "kiln::Vector<kiln::glsl::Float, 3> here\"\n"
      "/k/w.hpp:3:1: note: in instantiation of 'f' requested here\n/my.cpp:7:9: note: in instantiation of "
      "'g' requested here\n");
  const auto found =
      compiler::read_diagnostics(output, [](const fs::path& file) { return file == "/my.cpp"; });
  REQUIRE(found.size() == 1);
  CHECK(found[0].text() == "/my.cpp:7:9: no Vec3 here");
}

TEST_CASE("the cache drops the entries that were used longest ago, but none in use") {
  const test::TempDir cache;
  for (const int minutes : {0, 1, 10, 20, 30}) {
    const std::string entry = std::to_string(minutes);
    cache.write(entry + "/code", std::string(100'000, 'x'));
    fs::last_write_time(cache.write(entry + "/lock", ""),
                        fs::file_time_type::clock::now() - std::chrono::minutes(minutes));
  }
  compiler::trim_cache(cache.path(), 350'000);
  CHECK((fs::exists(cache / "10/code") && !fs::exists(cache / "20") && !fs::exists(cache / "30")));
  compiler::trim_cache(cache.path(), 0);
  CHECK((fs::exists(cache / "0/code") && fs::exists(cache / "1/code") && !fs::exists(cache / "10")));
}

TEST_CASE("kiln explain agrees with kiln render under the scene options") {
  const Folder folder;
  folder.run("kiln new scene room");
  const auto [options, frame] = GENERATE(
      table<std::string, std::string>({{"--time 1.2 --tone-map neutral --supersample 2", ""},
                                       {"--turntable 5 --frames 0..1 --fps 1", "7"},
                                       {"--orbit 40,10 --up z --ortho --effect gradient_lambert", ""}}));
  const std::string scene = "room.toml --size 16x16 " + options;
  folder.run("kiln render " + scene + " -o f#.png");
  const Image image = read_image(folder / ("f" + (frame.empty() ? "0" : frame) + ".png"));
  for (const int x : {5, 6, 8, 10}) {
    const Rgba8 c = image.at(x, 8);
    const std::string json = folder.run("kiln explain " + scene + " --json --pixel " + std::to_string(x) +
                                        ",8" + (frame.empty() ? "" : " --frame " + frame));
    const std::string bytes =
        std::to_string(c.r) + "," + std::to_string(c.g) + "," + std::to_string(c.b) + ",255";
    CHECK(has(json.substr(0, json.find("fragments")), "\"color\":[" + bytes + "]"));
  }
}

TEST_CASE("a view is written as a picture or as an array") {
  const Folder folder;
  folder.run("kiln new scene room; kiln render room.toml --size 6x4 --view normal --frames 0..1 -o n#.npy");
  CHECK(has(read_file(folder / "n1.npy"), "(4, 6, 3)"));
  CHECK(has(folder.attempt("kiln render room.toml --size 64x36 --view id").err, "2 floor"));
  CHECK(has(folder.error_of("kiln render room.toml -o a.npy"), "--view depth"));
  CHECK(has(folder.error_of("kiln render room.toml --view depth --frames 0..1 -o a.npy"), "holds one frame"));
  CHECK(has(folder.error_of("kiln render room.toml --view normals"), "did you mean 'normal'"));
  CHECK(has(folder.error_of("kiln render room.toml --view uv --range 0,2"), "--range needs"));
}
