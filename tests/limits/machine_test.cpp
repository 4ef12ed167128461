// Machines with little memory, or with an old processor.
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/skip.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

const std::string cube = "[[objects]]\nshape = 'cube'\n", small = "image.size = [8, 8]\n";

struct Machine : TempDir {
  // 400 MB.
  ShellResult capped(const std::string& command) const {
    return shell(path(), "ulimit -d 400000\n" + command);
  }

  void write_good_and_greedy_scenes() const {
    for (const std::string name : {"a", "c", "e"}) write("scenes/" + name + ".toml", small + cube);
    write("scenes/b.toml", "image.size = [16384, 16384]\n" + cube);  // While it is drawn.
    write("scenes/d.toml", small + "[[objects]]\nmodel = 'd.glb'");  // While it is loaded.
    resize_file(write("scenes/d.glb", "glTF"), 900'000'000);
  }
};

}  // namespace

TEST_CASE_METHOD(Machine, "an input that runs out of memory is named, and the rest are drawn") {
  write_good_and_greedy_scenes();
  const ShellResult result =
      capped("kiln render scenes/*.toml --threads 2 -o out/; status=$?; ls -A out; exit $status");
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsText("b.toml: out of memory") && ContainsText("d.toml: out of memory"));
  CHECK(result.out == "a.png\nc.png\ne.png\n");
}

TEST_CASE_METHOD(Machine,
                 "a scene that runs out of memory is an error in the reports, and the rest are checked") {
  write_good_and_greedy_scenes();
  const std::string check = "kiln check --threads 2 --junit out/junit.xml --report out ";
  REQUIRE(capped(check + "scenes/[ace].toml --update").status == 0);
  const ShellResult result = capped(check + "scenes");
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsText("b.toml: out of memory") && ContainsText("d.toml: out of memory"));
  CHECK_THAT(read_file(path() / "out/junit.xml"), ContainsText(R"(tests="5" failures="0" errors="2")"));
  CHECK_THAT(read_file(path() / "out/index.html"), ContainsText("3 passed, 2 failed"));
}

TEST_CASE_METHOD(Machine, "inputs that fit in memory only one at a time are all drawn") {
  // Each keeps 90 MB of texture, and needs more while it loads.
  write_png(path() / "large.png", Image(4096, 4096, {0, 255, 0, 255}));
  for (const std::string name : {"a", "b", "c", "d", "e"})
    write(name + ".toml", small + "materials.m.texture = 'large.png'\n" + cube + "material = 'm'");
  for (const std::string command : {"render *.toml", "check *.toml --update"}) {
    const ShellResult result = shell(path(), "ulimit -d 270000; kiln " + command + " --threads 2");
    CAPTURE(command, result.err);
    CHECK(result.status == 0);
  }
}

TEST_CASE_METHOD(Machine, "inputs that run out of memory part of the way through give it all back") {
  // A palette takes the slower decoder, which has several buffers. PLY needs room for a shared library.
  write("large.png", encode_png(Grid<std::uint8_t>(6000, 6000), std::array{Rgba8{0, 255, 0, 255}}));
  for (const std::string name : {"a", "b", "c", "d", "e", "f"})
    write(name + ".toml", small + "materials.m.texture = 'large.png'\n" + cube + "material = 'm'");
  write("last.ply",
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
  const ShellResult result =
      shell(path(), "ulimit -d 160000; kiln render *.toml last.ply --size 3000x3000 --threads 2");
  CAPTURE(result.err);
  CHECK_THAT(result.err, ContainsText("f.toml: out of memory"));
  CHECK(exists(path() / "last.png"));
}

#ifdef __x86_64__
TEST_CASE_METHOD(Machine, "every command works on a processor without carry-less multiplication", "[qemu]") {
  if (!needs_program("qemu-x86_64")) return;
  const std::string processor = GENERATE("Nehalem", "qemu64,+aes,+popcnt,+pni,+sse4.1,+sse4.2,+ssse3");
  write_png(path() / "texture.png", Image(64, 64, {0, 255, 0, 255}));
  write("a.toml", "image.size = [64, 48]\nmaterials.m.texture = 'texture.png'\n" + cube + "material = 'm'");
  const ShellResult result =
      shell(path(), "set -e; cpu=" + processor +
                        "; export XDG_CACHE_HOME=$(dirname \"$(command -v kiln)\")/shader_test" + R"sh(
    old() { qemu-x86_64 -cpu "$cpu,check=off" "$(command -v kiln)" "$@"; }
    kiln render a.toml -o new.png; old render a.toml -o old.png; old diff new.png old.png difference.png
    kiln check a.toml --update; old check a.toml --report report
    old explain a.toml --pixel 32,24

    # The two agree on a job's stamp.
    old render a.toml --turntable 2 -o a.apng; ln a.apng first.apng
    kiln render a.toml --turntable 2 -o a.apng --resume; test a.apng -ef first.apng

    old new shader mine
    old render mine.cpp --size 8x8 -o old.png; kiln render mine.cpp --size 8x8 --isa portable -o new.png
    kiln diff new.png old.png)sh");
  CAPTURE(processor, result.out, result.err);
  CHECK(result.status == 0);
}
#endif
