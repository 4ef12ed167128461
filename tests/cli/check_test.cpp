// `kiln check` and `kiln diff`, as a user runs them.
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/shell.hpp"

using namespace kiln;

namespace {

// At its check size, a unit is 4 pixels: the wall fills 32x16, the crate covers 4x4 and the pane 8x8.
const std::string room = R"(
image.size = [640, 320]
camera = { position = [0, 0, 5], height = 4 }
check = { size = [32, 16], times = [0, 0.5] }
materials.plaster = { effect = "unlit", color = "#808080" }
materials.wood = { effect = "unlit", color = "#a06020" }
materials.glass = { effect = "unlit", color = "#4080ff30", alpha = "blend" }
objects = [
  { name = "wall", shape = "quad", material = "plaster", scale = [8, 4, 1] },
  { name = "crate", shape = "quad", material = "wood", position = [-2.5, 0.5, 1] },
  { name = "pane", shape = "quad", material = "glass", position = [2, 0, 1], scale = 2 },
]
)";

struct Project : test::TempDir {
  Project() { write("scenes/room.toml", room); }

  // Everything that the script printed.
  std::string run(const std::string& script, int expected_status) const {
    const test::ShellResult result = test::shell(path(), "unset KILN_UPDATE_GOLDENS; " + script);
    INFO(script << "\n" << result.out << result.err);
    CHECK(result.status == expected_status);
    return result.out + result.err;
  }
  bool has(const char* file) const { return exists(*this / file); }
};

}  // namespace

TEST_CASE_METHOD(Project, "check fails without a baseline, and writes one only when told to") {
  for (int attempt = 0; attempt < 2; ++attempt) {
    CHECK_THAT(run("kiln check scenes", 1), ContainsText("there is no baseline scenes/golden/room@0.5.png"));
    CHECK(!has("scenes/golden"));
  }
  CHECK_THAT(run("kiln check scenes --update", 0), ContainsText("2 created"));
  CHECK(read_image(*this / "scenes/golden/room.png").width == 32);
  CHECK_THAT(run("kiln check scenes scenes/room.toml --threads 1", 0), ContainsText("2 passed, 0 failed"));
  CHECK(
      run("ls -i scenes/golden >before; kiln check scenes --update >log; ls -i scenes/golden | diff before -",
          0)
          .empty());
  run("cp -r scenes moved && cd moved && kiln check .", 0);
  CHECK_THAT(run("mkdir empty; kiln check empty", 2), ContainsText("no scene files"));
  CHECK_THAT(run("kiln check scenes --set check.skip=true", 0), ContainsText("1 skipped"));
}

TEST_CASE_METHOD(Project, "a failed check names its cause") {
  run("kiln check scenes --update", 0);
  const auto after = [&](const std::string& edit) {
    write("scenes/room.toml", room);
    return run("sed -i '" + edit + "' scenes/room.toml; kiln check scenes", 1);
  };
  const std::string first = "likeliest cause first:\n           ";

  const std::string recolored = after("s/a06020/a06021/");
  CHECK_THAT(recolored, ContainsText(first + "material 'wood' (unlit): 16 of its 16 pixels") &&
                            !ContainsText("plaster"));
  CHECK_THAT(recolored, ContainsText("kiln explain scenes/room.toml --size 32x16 --time 0.5 --pixel 4,4"));
  CHECK_THAT(after("s/4080ff30/4080ff40/"),
             ContainsText(first + "material 'glass' (unlit): 64 of its 64 pixels"));
  CHECK_THAT(after("s/808080/909090/"),
             ContainsText(first + "material 'plaster' (unlit): 496 of its 496 pixels"));
  CHECK_THAT(after("/crate/d"),
             ContainsText(first + "material 'wood'") && ContainsText("crate: 16, has vanished"));
  CHECK_THAT(after("s/-2.5/-2.25/"),
             ContainsText(first + "material 'wood'") && ContainsText("crate: 8, new in 4, gone from 4"));
  // Less than half a pixel, which only some samples see.
  CHECK_THAT(after("s/-2.5/-2.44/"), ContainsText(first + "material 'wood'"));
}

TEST_CASE_METHOD(Project, "check applies a scene's tolerances, and writes its reports") {
  run("kiln check scenes --update", 0);
  const std::string changed = "kiln check scenes --set 'materials.wood.color=\"#a06022\"' ";
  run(changed + "--set check.threshold=2", 0);
  run(changed + "--set check.max_pixels=16", 0);
  run(changed + "--set 'check.ignore=[[4, 4, 4, 4]]'", 0);
  const std::string json =
      run(changed + "--set check.max_pixels=15 --json --report out --junit out/junit.xml", 1);
  CHECK_THAT(json, ContainsText(R"("different_pixels": 16)") && ContainsText(R"("material": "wood")"));
  CHECK_THAT(json, ContainsText(R"(--set 'materials.wood.color=\"#a06022\"')"));
  CHECK_THAT(read_file(*this / "out/junit.xml"), ContainsText(R"(tests="2" failures="2")"));
  CHECK_THAT(read_file(*this / "out/index.html"), ContainsText("crate: 16"));
}

TEST_CASE_METHOD(Project, "a model that lacks a file fails, and gets no baseline") {
  write("tri.obj", "mtllib lost.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  CHECK_THAT(run("kiln check tri.obj --update", 1), ContainsText("lost.mtl"));
  CHECK(!has("golden"));
}

TEST_CASE_METHOD(Project, "prune removes only what kiln wrote, and only after a whole run") {
  write("scenes/sub/old.toml", room);
  write("others/kept.toml", room);
  const std::string check = "kiln check --golden gold ";
  run(check +
          "scenes others --update && cp gold/room.png gold/copy.png && kiln render others/kept.toml -o "
          "gold/mine.png",
      0);
  run("rm scenes/sub/old.toml others/kept.toml; sed -i 's/, 0.5]/]/' scenes/room.toml", 0);

  CHECK_THAT(run(check + "scenes", 0),
             ContainsText("--prune removes: gold/old.png") && ContainsText("gold/mine.png"));
  CHECK_THAT(run(check + "scenes/room.toml --prune", 2), ContainsText("whole run"));
  CHECK_THAT(run(check + "scenes --time 0 --prune", 2), ContainsText("whole run"));
  CHECK_THAT(run("echo '[' >scenes/bad.toml;" + check + "scenes --prune", 2),
             ContainsText("nothing was pruned"));
  CHECK(has("gold/old.png"));

  run("rm scenes/bad.toml;" + check + "scenes --prune", 0);
  CHECK(run("LC_ALL=C ls gold", 0) == "copy.png\nkept.png\nkept@0.5.png\nmine.png\nroom.png\n");
}

TEST_CASE_METHOD(Project, "an update never takes another scene's baseline, or a scene's own input") {
  run("mkdir more; sed s/a06020/ffffff/ scenes/room.toml >more/room.toml; kiln check scenes --golden gold "
      "--update",
      0);
  CHECK_THAT(run("kiln check more --golden gold --update", 2),
             ContainsText("the baseline of scenes/room.toml"));
  CHECK_THAT(run("kiln check scenes more --golden gold", 2), ContainsText("want this baseline"));
  run("kiln check more --golden gold --update --set 'check.name=\"white\"' && kiln check scenes --golden "
      "gold",
      0);

  write_png(*this / "scenes/room.png", Image(1, 1));
  CHECK_THAT(run("kiln check scenes --golden scenes --update --set 'materials.wood.texture=\"room.png\"'", 2),
             ContainsText("cannot also be its baseline"));
}

TEST_CASE_METHOD(Project, "diff exits with 0, 1 or 2") {
  write_png(*this / "a/grey.png", Image(4, 16, {128, 128, 128, 255}));
  write_png(*this / "b/grey.png", Image(4, 16, {138, 138, 138, 255}));
  write_png(*this / "square.png", Image(8, 8, {128, 128, 128, 255}));
  const std::string diff = "kiln diff a/grey.png b/grey.png ";
  CHECK_THAT(run(diff + "diff.png", 1), ContainsText("largest difference: 10 at 0,0"));
  CHECK(read_image(*this / "diff.png").height == 16);
  CHECK_THAT(run(diff + "--json", 1), ContainsText(R"("largest_difference": 10.0)"));
  run(diff + "--threshold 10", 0);
  run(diff + "--ignore 0,0,4,8 --ignore 0,8,3,8 --max-pixels 8", 0);
  run("cat a/grey.png | kiln diff /dev/stdin a/grey.png /dev/null", 0);
  CHECK_THAT(run("kiln diff a/grey.png square.png", 1), ContainsText("4x16 against 8x8"));
  CHECK_THAT(run("kiln diff a b", 1), ContainsText("0 passed, 1 failed"));
  for (const char* mistake : {"--threshold 256", "--min-ssim nan", "--ignore 1,2", "a/grey.png"})
    run(diff + mistake, 2);
  CHECK_THAT(run("kiln diff a/grey.png absent.png", 2), ContainsText("absent.png: cannot read"));
  CHECK_THAT(run("kiln diff a square.png", 2), ContainsText("a file with a folder"));
}
