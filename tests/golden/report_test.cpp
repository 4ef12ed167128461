#include "rasterizer/golden/report.hpp"

#include "rasterizer/golden/baseline.hpp"
#include "rasterizer/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chromium.hpp"
#include "tests/support/paths.hpp"

using namespace kiln;

TEST_CASE("the report's viewer works in a browser", "[browser]") {
  const test::TempDir folder;
  if (!test::needs_program("chromium")) return;
  Image image(16, 8, {10, 20, 30, 255});
  golden::check_baseline({image}, folder / "baseline.png", {}, {.update = true});
  image.at(5, 3).g = 99;
  golden::Result result =
      golden::check_baseline({image}, folder / "baseline.png", {}, {.keep_pictures = true});
  result.name = "<img src=x>";
  result.explain_command = "kiln explain a.toml --pixel ";
  const std::string driver = read_file(test::source_dir() / "tests/golden/report_driver.js");
  folder.write("index.html", golden::html_report("test", {result}) + "<script>" + driver + "</script>");

  const test::ShellResult browser = test::shell(
      folder.path(), "timeout 120 " + test::chromium_command +
                         R"sh( --dump-dom "file://$PWD/index.html" | grep -o '<title>.*</title>')sh");
  INFO(browser.err);
  CHECK(browser.out ==
        "<title>Pixel 5,3 / 10, 20, 30, 255 / 10, 99, 30, 255; "
        "Heat map: heat in 1; Blink: expected,actual in 1; blinking; Slider: expected,actual in 1; "
        "Side by side: expected,actual,heat in 3; inset(0px 0px 0px 25%); "
        "Pixel 15,0 / 10, 20, 30, 255 / 10, 20, 30, 255; kiln explain a.toml --pixel 15,0; "
        "failed &lt;img src=x&gt;; 0 requests</title>\n");
}
