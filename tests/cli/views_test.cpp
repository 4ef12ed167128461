// Several views from one run, and files of linear light.
#include <cstring>

#include "tests/cli/workspace.hpp"

using namespace kiln;
using test::Names;

namespace {

// The left pixel is a half-clear pane that gives off (8, 2, 0), at a distance of 3. The right one is empty.
constexpr const char* pane = R"(
image = { size = [2, 1], background = "transparent", tone_map = "reinhard" }
camera = { position = [0, 0, 3], height = 1 }
lights = []
materials.m = { color = [0, 0, 0, 0.5], alpha = "blend", emissive = [1, 0.25, 0], emissive_strength = 8, environment = 0 }
objects = [{ shape = "quad", material = "m", position = [-0.5, 0, 0] }]
)";

struct Folder : test::Workspace {
  Folder() {
    write("pane.toml", pane);
    run("kiln new scene room");
  }

  // A file without compression ends with its last row: a run of values for each channel, in the order of
  // names.
  std::vector<float> last_floats(const std::string& name, std::size_t count) const {
    const std::string bytes = read_file(path() / name);
    std::vector<float> values(count);
    std::memcpy(values.data(), bytes.data() + bytes.size() - 4 * count, 4 * count);
    return values;
  }
};

}  // namespace

TEST_CASE_METHOD(Folder, "Views from one run are those of separate runs") {
  const std::string options = GENERATE(" --size 64x36 ", " --size 64x36 --supersample 2 --frames 1..2 ");
  const std::string render = "kiln render room.toml" + options;
  run(render + "--view color,depth --view normal,id,wireframe -o 'all/{view}#.png'\n" + render +
      "-o each/color#.png\n" + "for view in depth normal id wireframe; do " + render +
      "--view $view -o each/$view#.png; done\n" + "diff -r all each");
  CHECK(list("all").size() % 5 == 0);
}

TEST_CASE_METHOD(Folder, "A view has a name of its own, and two cannot share one") {
  run("kiln render pane.toml -o out/; kiln render pane.toml --view depth --view 'watch:in.uv' -o out/");
  CHECK(list("out") == Names{"pane.png", "pane_depth.png", "pane_watch_in_uv.png"});
  CHECK_THAT(error_of("kiln render pane.toml --view depth,id -o a.png"), ContainsText("with {view}"));
  CHECK_THAT(error_of("kiln render pane.toml --view depth,id -o - >/dev/null"), ContainsText("with {view}"));
  CHECK_FALSE(exists(path() / "a.png"));
}

TEST_CASE_METHOD(Folder, "--resume draws a frame of which any view is missing") {
  const std::string render =
      "kiln render pane.toml --view color,id --frames 0..2 -o 'out/{view}#.png' --resume";
  run(render + "; rm out/id1.png");
  CHECK_THAT(run(render + " --stats 2>&1"), ContainsText("frames 1,"));
  CHECK(list("out").size() == 6);
}

TEST_CASE_METHOD(Folder, "A wireframe keeps the background") {
  run("kiln render room.toml --size 64x36 --view wireframe --background '#fff' -o a.png");
  CHECK(image("a.png").at(0, 0) == Rgba8{255, 255, 255, 255});
}

TEST_CASE_METHOD(Folder, "An OpenEXR file has linear light times alpha, without the tone map") {
  run("kiln render pane.toml -o a.exr; kiln render pane.toml --exposure 2 --view color,depth -o "
      "'b_{view}.EXR'");
  CHECK(read_file(path() / "a.exr").starts_with("v/1\x01"));
  CHECK(last_floats("a.exr", 8) == std::vector<float>{0.5f, 0, 0, 0, 1, 0, 4, 0});
  CHECK(last_floats("b_color.EXR", 8) == std::vector<float>{0.5f, 0, 0, 0, 2, 0, 8, 0});
  CHECK(last_floats("b_depth.EXR", 2) == std::vector<float>{3, INFINITY});
  CHECK_THAT(error_of("kiln render pane.toml --frames 0..1 -o a.exr"), ContainsText("holds one frame"));
}
