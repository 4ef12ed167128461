#include "rasterizer/golden/compare.hpp"

#include "rasterizer/golden/diff.hpp"
#include "rasterizer/golden/diff_image.hpp"
#include "rasterizer/golden/find_files.hpp"
#include "rasterizer/golden/ssim.hpp"
#include "rasterizer/image/apng.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/png_builder.hpp"

using namespace kiln;
using namespace kiln::golden;
using test::PngRecipe;

namespace {

constexpr Rgba8 white{255, 255, 255, 255}, black{0, 0, 0, 255}, grey{128, 128, 128, 255};

Image pattern(const std::function<int(int x, int y, int channel)>& value) {
  Image image(61, 150);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto at = [&](int channel) { return static_cast<std::uint8_t>(value(x, y, channel)); };
      image.at(x, y) = {at(0), at(1), at(2), 255};
    }
  }
  return image;
}

Result diff_bytes(const std::string& expected, const std::string& actual) {
  const test::TempDir folder;
  return diff_files({folder.write("a.png", expected), folder.write("b.png", actual)});
}

}  // namespace

TEST_CASE("images of different sizes fail, whatever the tolerance") {
  const Tolerance anything{.threshold = 255, .max_percent = 100};
  for (const auto& [a, b, text] :
       {std::tuple{Image(1, 1, white), Image(106, 106, white), "1x1 against 106x106"},
        {Image(4, 16, white), Image(8, 8, white), "4x16 against 8x8"}}) {
    CHECK(!compare(a, b, anything).passed);
    CHECK_THAT(describe(compare(a, b)), ContainsText(text));
    CHECK(decode_image(draw_difference(b, compare(a, b), {}), "").width == b.width);
  }
}

TEST_CASE("alpha counts, and hidden colour does not") {
  const auto largest = [](Rgba8 a, Rgba8 b) { return compare(Image(2, 2, a), Image(2, 2, b)).largest; };
  CHECK(largest(white, {255, 255, 255, 0}) == 255);
  CHECK(largest(black, {0, 0, 0, 0}) == 255);
  CHECK(largest({255, 0, 255, 0}, {0, 0, 0, 0}) == 0);
  CHECK(largest({255, 0, 255, 0}, {0, 0, 0, 1}) == 1);
  CHECK(largest(grey, {0x8a, 0x8a, 0x8a, 255}) == 10);
  CHECK(!compare(Image(1, 1, grey), Image(1, 1, {128, 129, 128, 255})).passed);
}

TEST_CASE("a comparison finds the count, the worst pixel and the bounds, and applies each tolerance") {
  const Image expected(20, 10, grey);
  Image actual = expected;
  actual.at(3, 2).r += 2;
  actual.at(15, 4).b -= 40;
  actual.at(7, 8).a -= 5;

  const Comparison found = compare(expected, actual);
  CHECK(found.bounds == Region{3, 2, 13, 7});
  CHECK(describe(found) ==
        "3 of 200 pixels differ (1.5%), in a 13x7 box at 3,2\n"
        "largest difference: 40 at 15,4, where (128, 128, 128, 255) became (128, 128, 88, 255)");

  const auto passes = [&](const Tolerance& tolerance) { return compare(expected, actual, tolerance).passed; };
  CHECK(passes({.threshold = 40}));
  CHECK(!passes({.threshold = 39}));
  CHECK(passes({.max_pixels = 3}));
  CHECK(!passes({.max_pixels = 2}));
  CHECK(passes({.threshold = 2, .max_pixels = 2}));
  CHECK(passes({.max_percent = 1.5}));
  CHECK(!passes({.max_pixels = 3, .max_percent = 1.4}));
  CHECK(passes({.ignore = {{3, 2, 1, 1}, {7, 4, 900, 900}}}));
  CHECK(!passes({.ignore = {{3, 2, 12, 7}}}));
  CHECK(passes({.min_ssim = 0.5}));
  CHECK(!passes({.min_ssim = 0.9999}));
  CHECK_THROWS_WITH(passes({.ignore = {{0, 0, 20, 10}}}), ContainsText("every pixel is ignored"));

  const Image picture = decode_image(draw_difference(actual, found, {{0, 9, 1, 1}}), "");
  const auto is_grey = [](Rgba8 pixel) { return pixel.r == pixel.g && pixel.g == pixel.b; };
  CHECK(picture.at(15, 4).r == 255);
  CHECK(picture.at(15, 4) != picture.at(3, 2));
  CHECK(picture.at(16, 4).r > picture.at(16, 4).g);  // The glow.
  CHECK(picture.at(0, 9).b > picture.at(0, 9).g);
  CHECK(is_grey(picture.at(19, 9)));
}

// From scikit-image 0.19.3: structural_similarity(a, b, channel_axis=2, gaussian_weights=True, sigma=1.5,
// use_sample_covariance=False, data_range=255), which are its settings for the paper's definition.
TEST_CASE("SSIM agrees with scikit-image") {
  const auto base = [](int x, int y, int c) { return x * (c + 2) + y * y / 40 + x * y % 7 * 5; };
  const auto agrees = [&](double reference, const std::function<int(int, int, int)>& value) {
    CHECK(ssim(pattern(base), pattern(value)) == Approx(reference).epsilon(1e-9));
    CHECK(ssim(to_16_bits(pattern(base)), to_16_bits(pattern(value))) == Approx(reference).epsilon(1e-9));
  };
  agrees(0.9532661022, [&](int x, int y, int c) { return base(x, y, c) + (x * 7 + y * 13 + c) % 5; });
  agrees(0.4036279427, [&](int x, int y, int c) { return base(x + 1, y, c); });
  agrees(0.9171783104, [&](int x, int y, int c) { return y > 100 && x < 20 ? 90 : base(x, y, c); });
  agrees(-0.5051323645, [&](int x, int y, int c) { return 255 - base(x, y, c); });
}

TEST_CASE("SSIM sees transparency, and takes images smaller than its window") {
  constexpr double black_against_white = 0.0001 / 1.0001;  // C1 / (1 + C1).
  CHECK(ssim(Image(3, 2, black), Image(3, 2, white)) == Approx(black_against_white));
  CHECK(ssim(Image(12, 12, black), Image(12, 12)) == Approx(black_against_white));
  CHECK(ssim(Image(12, 12, black), Image(12, 12, white), {{0, 0, 12, 12}}) == Approx(1));
}

TEST_CASE("the same pixels are equal however they are stored") {
  const std::string rgba = test::build_png({.width = 2, .rows = {0, 7, 7, 7, 255, 99, 99, 99, 255}});
  for (const PngRecipe& recipe : std::vector<PngRecipe>{
           {.width = 2, .type = PngRecipe::grey, .rows = {0, 7, 99}},
           {.width = 2, .type = PngRecipe::grey, .bits = 16, .rows = {0, 7, 7, 99, 99}},
           {.width = 2, .type = PngRecipe::palette, .bits = 1, .rows = {0, 0x80}, .colors = "ccc\7\7\7"},
           {.width = 2, .type = PngRecipe::grey, .interlaced = true, .rows = {0, 7, 0, 99}}}) {
    CHECK(diff_bytes(rgba, test::build_png(recipe)).status == Status::passed);
  }
}

TEST_CASE("the last of 16 bits counts") {
  const auto sample = [](int low) {
    return test::build_png({.type = PngRecipe::grey, .bits = 16, .rows = {0, 9, low}});
  };
  const Result result = diff_bytes(sample(0), sample(1));
  CHECK(result.status == Status::failed);
  CHECK(result.comparison->largest == 1.0 / 257);
}

TEST_CASE("damaged files and animations are never called equal") {
  const std::string sound = encode_png(Image(8, 8, grey));
  std::string damaged = sound;
  damaged[45] ^= 1;
  CHECK_THROWS_WITH(diff_bytes(sound, damaged), ContainsText("b.png: the PNG is damaged"));

  const test::TempDir folder;
  ApngWriter writer(folder / "a.png", 2, 30);
  for (const Rgba8 color : {grey, white}) writer.append(ApngWriter::encode(Image(8, 8, color)));
  writer.finish();
  CHECK_THROWS_WITH(diff_bytes(sound, read_file(folder / "a.png")), ContainsText("animated"));
}

TEST_CASE("links between folders are followed, but not in circles") {
  const test::TempDir root;
  root.write("a/x.png", "");
  create_directory(root / "b");
  create_directory_symlink("../b", root / "a/to_b");
  create_directory_symlink("../a", root / "b/to_a");
  CHECK(find_files(root.path(), ".png") == std::vector{root / "a/x.png", root / "b/to_a/x.png"});
}

TEST_CASE("folders are paired by name") {
  const test::TempDir root;
  const DiffJob job{root / "a", root / "b", root / "out"};
  root.write("a/notes.txt", "");
  root.write("b/.hidden.png", "");
  CHECK_THROWS_WITH(diff_folders(job), ContainsText("no PNG files"));

  for (const char* name :
       {"a/same.PNG", "b/same.PNG", "a/sub/other.png", "a/lost.png", "b/new.png", "a/bad.png"}) {
    write_png(root / name, Image(2, 2, white));
  }
  write_png(root / "b/sub/other.png", Image(2, 2, black));
  root.write("b/bad.png", "?");
  std::string found;
  for (const Result& result : diff_folders(job)) found += result.name + " " + name_of(result.status) + "\n";
  CHECK(found == "bad.png error\nlost.png missing\nnew.png missing\nsame.PNG passed\nsub/other.png failed\n");
  CHECK(exists(root / "out/sub/other.png"));
  CHECK(!exists(root / "out/same.PNG"));

  CHECK_THROWS_WITH(diff_folders({root / "a", root / "b", root / "b/"}), ContainsText("written over"));
  CHECK_THROWS_WITH(diff_files({root / "a/lost.png", root / "b/new.png", root / "b/../a/lost.png"}),
                    ContainsText("written over"));
}
