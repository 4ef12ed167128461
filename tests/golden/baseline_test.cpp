#include "rasterizer/golden/baseline.hpp"

#include <kiln/golden.hpp>

#include "rasterizer/golden/junit.hpp"
#include "rasterizer/golden/markup.hpp"
#include "rasterizer/golden/report.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/image/png_chunks.hpp"
#include "rasterizer/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

using namespace kiln;
using namespace kiln::golden;
namespace fs = std::filesystem;

namespace {

const Image red(4, 4, {255, 0, 0, 255}), almost_red(4, 4, {254, 0, 0, 255});

// Surfaces along a frame that is one row of 10 pixels. Each object has the material of its first letter.
SourceMap row_of(const std::vector<std::tuple<std::string, int, int>>& spans) {
  SourceMap map(10, 1);
  for (const auto& [object, first, last] : spans) {
    for (int x = first; x <= last; ++x) map.add(x, 0, map.number_of({object, object.substr(0, 1), "fx"}));
  }
  return *SourceMap::decode(map.encode());
}

std::string blamed(std::string_view changed, const SourceMap& before, const SourceMap& now) {
  Grid<std::uint8_t> levels(10, 1);
  for (int x = 0; x < 10; ++x) levels.at(x, 0) = changed[x] == '#';
  std::string text;
  for (const Suspect& suspect : blame(levels, before, now)) {
    text += suspect.material + std::to_string(suspect.changed);
    for (const BlamedObject& object : suspect.objects) text += " [" + describe(object) + "]";
    text += "; ";
  }
  return text;
}

}  // namespace

TEST_CASE("blame puts the cause first") {
  const SourceMap panes = row_of({{"backdrop", 0, 7}, {"glass1", 1, 2}, {"glass2", 5, 5}});
  CHECK(blamed(".##..#....", panes, panes) == "g3 [glass1: 2] [glass2: 1]; b3 [backdrop: 3]; ");
  CHECK(blamed("########..", panes, panes).starts_with("b8"));
  CHECK(blamed("........##", panes, panes) == "2; ");

  const SourceMap empty = row_of({{"floor", 0, 9}});
  const SourceMap at_left = row_of({{"tree", 0, 2}, {"floor", 3, 9}});
  const SourceMap moved = row_of({{"floor", 0, 0}, {"tree", 1, 3}, {"floor", 4, 9}});
  CHECK(blamed("###.......", at_left, empty) == "t3 [tree: 3, has vanished]; f3 [floor: 3, new in 3]; ");
  CHECK(blamed("###.......", empty, at_left).starts_with("t3 [tree: 3, has appeared]"));
  CHECK(blamed("#..#......", at_left, moved).starts_with("t2 [tree: 2, new in 1, gone from 1]"));
}

TEST_CASE("a source map that makes no sense is dropped") {
  const std::string sound = row_of({{"tree", 0, 2}}).encode();
  CHECK(!SourceMap::decode(""));
  CHECK(!SourceMap::decode(encode_png(red)));
  for (const std::string& link :
       {std::string("\0\0\0\1\0\0\0\0", 8), std::string("\0\0\0\0\0\0\0\1", 8), std::string("x")}) {
    std::vector<png::Chunk> chunks = png::split(sound, "");
    chunks[chunks.size() - 2].data = link;
    CHECK(!SourceMap::decode(png::join(chunks)));
  }
}

TEST_CASE("a baseline is written only by an update, and only if it does not match") {
  const test::TempDir folder;
  const fs::path file = folder / "red.png";
  const auto status = [&](const Image& image, bool update, double threshold = 0) {
    return check_baseline({image}, file, {threshold}, {update}).status;
  };
  CHECK(status(red, false) == Status::missing);
  CHECK(status(red, false) == Status::missing);
  CHECK(!exists(file));
  CHECK(status(red, true) == Status::created);
  CHECK(status(almost_red, false) == Status::failed);
  CHECK(status(almost_red, true, 1) == Status::passed);
  CHECK(read_image(file) == red);
  CHECK(status(almost_red, true) == Status::updated);
  CHECK(read_image(file) == almost_red);

  write_file(file, read_file(file).substr(0, 50));
  CHECK_THROWS_WITH(status(red, false), ContainsText("cut short"));
  CHECK(status(red, true) == Status::updated);
}

TEST_CASE("a failure across pixel revisions says so") {
  const test::TempDir folder;
  check_baseline({red}, folder / "now.png", {}, {.update = true});
  CHECK(check_baseline({almost_red}, folder / "now.png", {}, {}).notes.empty());

  const std::string note = std::string("kiln pixel revision") + '\0' + "0";
  const fs::path old = folder.write("old.png", png::with_chunks(encode_png(red), {{"tEXt", note}}));
  CHECK(check_baseline({red}, old, {}, {}).status == Status::passed);
  CHECK_THAT(describe(check_baseline({almost_red}, old, {}, {})), ContainsText("from pixel revision 0"));
}

TEST_CASE("the matcher compares, explains, and updates when asked") {
  const test::TempDir folder;
  const fs::path start = fs::current_path();
  fs::current_path(folder.path());
  const bool was_updating = environment_wants_update();
  const MatchesGolden matcher = MatchesGolden("red").in("baselines");

  unsetenv("KILN_UPDATE_GOLDENS");
  CHECK(!matcher.match(red));
  CHECK_THAT(matcher.describe(), ContainsText("there is no baseline baselines/red.png"));
  setenv("KILN_UPDATE_GOLDENS", "1", 1);
  CHECK_THAT(red, matcher);
  unsetenv("KILN_UPDATE_GOLDENS");
  CHECK_THAT(red, matcher);
  CHECK_THAT(almost_red, MatchesGolden("red", {.threshold = 1}).in("baselines"));
  CHECK_THAT(almost_red, !matcher);
  CHECK(!matcher.match(almost_red));
  CHECK_THAT(matcher.describe(), ContainsText("16 of 16 pixels differ"));
  CHECK_THAT(read_file("golden-reports/red.html"), ContainsText("data:image/png;base64,iVBORw0KGgo"));

  if (was_updating) setenv("KILN_UPDATE_GOLDENS", "1", 1);
  fs::current_path(start);
}

TEST_CASE("names stay text in reports") {
  CHECK(escape_markup("<a href=\"x\">&'é😀") == "&#60;a href=&#34;x&#34;&#62;&#38;&#39;é😀");
  CHECK(escape_markup("\x01|\xff|\xc0\x80|\xed\xa0\x80|\xe2") == "�|�|��|���|�");

  const std::vector<Result> results{
      {"<b1>"}, {"<b2>", Status::missing, {"<b3>\nmore"}}, {"x", Status::error}};
  for (const std::string& page : {html_report("<b4>", results), junit_xml("<b4>", results)}) {
    for (const std::string name : {"b1", "b2", "b3", "b4"}) {
      CHECK_THAT(page, ContainsText("&#60;" + name + "&#62;") && !ContainsText("<" + name));
    }
  }
  const std::string xml = junit_xml("suite", results);
  CHECK_THAT(xml, ContainsText(R"(tests="3" failures="1" errors="1" skipped="0")"));
  CHECK_THAT(xml, ContainsText(R"(<failure message="&#60;b3&#62;">)"));
}
