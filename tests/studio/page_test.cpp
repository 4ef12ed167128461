#include "rasterizer/platform/files.hpp"
#include "tests/studio/browser.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chromium.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

std::string text_has(const std::string& selector, const std::string& part) {
  return "$(" + Json(selector).dump() + ").textContent.includes(" + Json(part).dump() + ")";
}

// A script that compares a checksum of the canvas with the image's.
std::string canvas_shows(const Image& image) {
  std::uint32_t sum = 0;
  for (const Rgba8& pixel : image.pixels) {
    for (const std::uint8_t byte : {pixel.r, pixel.g, pixel.b, pixel.a}) sum = sum * 31 + byte;
  }
  return "$('#picture').getContext('2d').getImageData(0, 0, 160, 120).data"
         ".reduce((sum, byte) => (sum * 31 + byte) >>> 0, 0) == " +
         std::to_string(sum);
}

}  // namespace

TEST_CASE("the page works in a browser", "[browser]") {
  if (!needs_program("chromium")) return;
  const TempDir folder;
  write_scene(folder);
  const RunningStudio studio(folder, "scene.toml --time 0.25");
  Browser page(studio.address());
  REQUIRE(page.comes_true(canvas_shows(rendered(folder, "scene.toml --time 0.25"))));

  // An explanation, with a value beside its line in the built-in effect's source.
  page.click("#picture", 90.5 / 160, 50.5 / 120);
  REQUIRE(page.comes_true(text_has("#color", "90, 50#c86432")));
  CHECK(page.evaluate(text_has("#fragments", "paintingdrawn")) == true);
  CHECK(page.evaluate("[...document.querySelectorAll('.line')].some((line) => /WATCH.r.;r = "
                      "2.62$/.test(line.textContent))") == true);
  page.click("#close");

  // The views.
  page.click("#views [value=depth]");
  CHECK(page.comes_true(canvas_shows(rendered(folder, "scene.toml --time 0.25 --view depth"))));
  page.click("#watch");
  REQUIRE(page.comes_true(text_has("#watches", "phase")));
  page.click("#watches [value='watch:phase']");
  CHECK(page.comes_true(text_has("#legend", "phase")));
  page.click("#views [value='']");

  // A control, and the scrubber.
  page.click("[data-name=shine] [type=range]", 0.999);
  REQUIRE(page.comes_true(text_has("#toml", "[materials.canvas]\nshine = 3\n")));
  page.click("#time", 0.999);
  CHECK(
      page.comes_true(canvas_shows(rendered(folder, "scene.toml --time 8 --set materials.canvas.shine=3"))));

  // A quarter turn of the camera, a move and a strike, which starts play.
  page.drag("#picture", 0.5, 0.125);
  CHECK(page.comes_true(text_has("#toml", "position = [ 6, 2, 0 ]")));
  page.click("#home");
  page.click("#time", 0.001);
  page.click("#tools [value=move]");
  page.click("#picture", 100.5 / 160, 110.5 / 120);
  CHECK(page.comes_true(text_has("#toml", "name = \"<b>ball\"\nposition = [ 0.812, 0.5, 1.884 ]")));
  page.click("#tools [value=strike]");
  page.click("#picture", 90.5 / 160, 50.5 / 120);
  CHECK(page.comes_true(text_has("#toml", "{ center = [ 0.606, 2.548, 0 ], time = 0 }")));
  CHECK(page.comes_true("$('#time').valueAsNumber > 0.1"));
  page.click("#time", 0.001);
  page.click("#reset");
  const Image last_good = rendered(folder, "scene.toml");
  REQUIRE(page.comes_true(canvas_shows(last_good)));

  // An error lies over the last good picture. A value that is saved replaces the page's.
  page.click("[data-name=speed] [type=range]", 0.999);
  REQUIRE(page.comes_true(text_has("#toml", "speed = 3")));
  std::string scene = read_file(folder / "scene.toml");
  folder.write("scene.toml", scene + "'<b>' = 1\n");
  CHECK(page.comes_true(text_has("#error:not([hidden])", "unknown key '<b>'")));
  CHECK(page.evaluate(canvas_shows(last_good)) == true);
  folder.write("scene.toml", scene.insert(scene.find("strength"), "speed = 2\n"));
  CHECK(page.comes_true(
      "$('#error').hidden && !$('#toml').textContent && $('[data-name=speed] [type=number]').value == 2"));

  CHECK(page.evaluate(
            "performance.getEntriesByType('resource').every(({name}) => name.startsWith(origin))") == true);
  CHECK(page.faults() == std::vector<std::string>());
}
