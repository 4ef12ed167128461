// Tests that need the kiln program.
#include "rasterizer/image/image_file.hpp"
#include "tests/effects/stage.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/shell.hpp"

using namespace kiln;
using namespace kiln::test;

TEST_CASE("the parameter tables in docs/effects are current") {
  const ShellResult result = shell(source_dir(), "tools/effect-docs --check kiln");
  INFO(result.out << result.err);
  CHECK(result.status == 0);
}

TEST_CASE("a turntable sheet is an impostor for its model") {
  // A cube with a red nose in front and a blue ear on its +X side.
  const TempDir folder;
  folder.write("model.toml", R"(
    camera = { target = [0, 0, 0], distance = 5, height = 2, orbit = [0, 0] }
    materials = { body = { effect = "unlit" }, nose = { effect = "unlit", color = "#f00" }, ear = { effect = "unlit", color = "#00f" } }
    objects = [{ shape = "cube", material = "body" },
               { shape = "cube", material = "nose", scale = 0.25, position = [0, 0, 0.625] },
               { shape = "cube", material = "ear", scale = 0.25, position = [0.625, 0.25, 0] }])");
  const ShellResult result = shell(folder.path(), R"(set -e
    kiln render model.toml --size 64x64 --samples 1 --turntable 8 -o sheet.png
    for azimuth in 0 45 90 180 270; do
      kiln render model.toml --size 64x64 --samples 1 --background '#000' --orbit "$azimuth,0" -o "$azimuth.png"
    done)");
  INFO(result.err);
  REQUIRE(result.status == 0);
  save_picture("baked.png", read_image(folder / "sheet.png"));
  for (const std::string azimuth : {"0", "45", "90", "180", "270"}) {
    CAPTURE(azimuth);
    const Image impostor =
        draw({.material = "effect = 'directional_sprite'; texture = 'baked.png'; cells = [1, 8]",
              .camera = "target = [0, 0, 0]; distance = 5; height = 2; orbit = [" + azimuth + ", 0]"});
    CHECK(count(impostor, white) > 500);
    CHECK(difference(impostor, read_image(folder / (azimuth + ".png"))) == 0);
  }
}
