// Frames of several passes: post effects and supersampling.
#include <cmath>

#include "rasterizer/core/color.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/scene/frame_stream.hpp"
#include "tests/scene/pictures.hpp"
#include "tests/support/paths.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

// A lamp of 8×8 pixels whose light is 9, in the middle of 128×128.
const std::string lamp = R"(
  image = { size = [128, 128], background = "#000", post = ["glow"] }
  camera = { position = [0, 0, 1], height = 128 }
  lights = []
  materials.lamp = { emissive = "#fff", emissive_strength = 9, environment = 0 }
  materials.glow = { effect = "bloom", strength = 0.5, radius = 0.06 }
  materials.copy.effect = "unlit"
  objects = [{ shape = "quad", material = "lamp", scale = 8 }]
)";

Targets draw(const PreparedScene& scene, Target target) {
  std::vector<Pass> frame;
  scene.passes({}, target, frame);
  Renderer().render(frame);
  return std::move(last_to_write(frame, target).targets);
}

double total_red(const FloatImage& image) {
  double sum = 0;
  for (const Rgba<float>& pixel : image.pixels) sum += pixel.r * pixel.a;
  return sum;
}

}  // namespace

TEST_CASE("Bloom adds its share of the light above the threshold, evenly all round") {
  const std::string option =
      GENERATE("image.samples=1", "image.supersample=2", "image.background=transparent");
  CAPTURE(option);
  const FloatImage light = draw(prepare(lamp, {option}), Target::light).light;
  CHECK(total_red(light) == Approx(64 * 9 + 0.5 * 64 * (9 - 1)).epsilon(0.01));
  const auto red = [&](int x, int y) { return light.at(x, y).r * light.at(x, y).a; };
  for (int away = 5; away < 20; ++away) {
    REQUIRE(red(64 + away, 64) > red(65 + away, 64));
    REQUIRE(red(63 - away, 64) == Approx(red(64 + away, 64)).epsilon(0.01));
    REQUIRE(red(64, 64 + away) == Approx(red(64 + away, 64)).epsilon(0.01));
  }
}

TEST_CASE("Bloom looks the same at any resolution") {
  const FloatImage small_picture = draw(prepare(lamp), Target::light).light;
  const FloatImage large_picture = draw(prepare(lamp, {"image.size=[640, 640]"}), Target::light).light;
  for (const int x : {72, 76, 80})
    CHECK(large_picture.at(5 * x + 2, 322).r == Approx(small_picture.at(x, 64).r).epsilon(0.3));
}

TEST_CASE("A post effect that changes nothing changes no byte") {
  const std::string background = GENERATE("image.background=#204060", "image.background=transparent");
  const std::vector<std::string> dim{background, "materials.lamp.emissive_strength=0.7",
                                     "objects.0.rotation=[0, 0, 20]"};
  std::vector<std::string> plain = dim, copied = dim;
  plain.emplace_back("image.post=[]");
  copied.emplace_back("image.post=['copy', 'glow', 'copy']");
  CHECK((render(lamp, copied) == render(lamp, plain)));
}

TEST_CASE("The exposure and the tone map come after the post effects") {
  const std::vector<std::string> options{"image.post=['copy']", "materials.copy.color=[0.5, 0.5, 0.5]",
                                         "image.exposure=0.5", "image.tone_map=reinhard"};
  CHECK(render(lamp, options).at(64, 64).r == std::lround(255 * linear_to_srgb(2.25 / 3.25)));
}

TEST_CASE("A post effect can read the scene's depth, and an earlier effect's picture") {
  const auto middle = [](const std::string& texture) {
    const PreparedScene scene = prepare(lamp, {"image.post=['glow', 'copy']", "camera.position=[0, 0, 7]",
                                               "materials.copy.texture=" + texture});
    return draw(scene, Target::light).light.at(64, 64).r;
  };
  CHECK(middle("{ target = 'depth' }") == Approx(7));
  CHECK(middle("{ target = 'color' }") == 1);
  CHECK(middle("{ pass = 'scene' }") == Approx(9));
  CHECK(middle("{ pass = 'glow' }") > 9.5);
  CHECK_THROWS_WITH(middle("{ pass = 'copy' }"), ContainsText("unknown earlier pass 'copy'"));
  CHECK_THROWS_WITH(middle("{ target = 'deep' }"), ContainsText("depth"));
  CHECK_THROWS_WITH(middle("{ pass = 'glow', target = 'depth' }"), ContainsText("only the pass 'scene'"));
}

TEST_CASE("A blended post effect is laid over the picture") {
  const std::string background = GENERATE("image.background=#000", "image.background=transparent");
  std::vector<std::string> options{background, "image.post=['copy']", "materials.copy.alpha=blend",
                                   "materials.copy.color=[0, 0, 0, 0.25]"};
  CHECK(draw(prepare(lamp, options), Target::light).light.at(64, 64).r == Approx(9 * 0.75));
  options.emplace_back("materials.copy.next_pass=glow");
  CHECK_THROWS_WITH(prepare(lamp, options), ContainsText("takes no 'next_pass'"));
}

TEST_CASE("A stream writes each frame once, in order, with its own picture") {
  std::string written;
  const FrameStream stream{
      .draw = [](std::size_t frame, Image& image) { image = Image(int(frame) + 1, 1); },
      .encode = [](const Image& image) { return std::to_string(image.width); },
      .write = [&](std::size_t, const Image&, std::string& encoded) { written += encoded; }};
  stream.run(9, 9);
  CHECK(written == "123456789");
}

TEST_CASE("Mistakes in post effects are named") {
  CHECK_THROWS_WITH(prepare(lamp, {"image.post=['glov']"}), ContainsText("glov") && ContainsText("glow"));
  CHECK_THROWS_WITH(prepare(lamp, {"image.post=['lamp']"}), ContainsText("needs an effect"));
  CHECK_THROWS_WITH(prepare(lamp, {"materials.lamp.texture={ target = 'depth' }"}),
                    ContainsText("only a material in"));
  std::string many = "'copy'";
  for (int i = 0; i < 16; ++i) many += ", 'copy'";
  CHECK_THROWS_WITH(prepare(lamp, {"image.post=[" + many + "]"}), ContainsText("16 materials at most"));
}

TEST_CASE("Supersampling averages light, keeps every flat colour, and ignores what is transparent") {
  const TempDir dir;
  const auto shrunk = [&](const Image& large, int factor) {
    write_png(dir / "large.png", large);
    return render(unlit_quad,
                  {"materials.m.texture=" + (dir / "large.png").string(), "materials.m.alpha=blend",
                   "objects.0.shape=screen", "image.supersample=" + std::to_string(factor),
                   "image.size=[" + std::to_string(large.width / factor) + ", 1]"});
  };
  const int factor = GENERATE(2, 3, 8);
  Image large(256 * factor, factor), greys(256, 1);
  for (int byte = 0; byte < 256; ++byte) {
    greys.at(byte, 0) = {std::uint8_t(byte), std::uint8_t(byte), std::uint8_t(byte), 255};
    for (int i = 0; i < factor * factor; ++i)
      large.at(byte * factor + i % factor, i / factor) = greys.at(byte, 0);
  }
  CHECK((shrunk(large, factor) == greys));

  Image four(2, 2);
  four.pixels = {{255, 0, 0, 255}, {0, 0, 0, 255}, {0, 255, 0, 0}, {0, 255, 0, 0}};
  CHECK(shrunk(four, 2).at(0, 0) == Rgba8{188, 0, 0, 128});
}

TEST_CASE("A supersampled frame has unclamped light, and surfaces of the final size") {
  const PreparedScene scene =
      prepare(lamp, {"image.post=[]", "image.supersample=3", "objects.0.scale=[9, 8, 1]"});
  std::vector<Pass> frame;
  scene.passes({}, Target::color | Target::light | Target::depth, frame);
  Renderer().render(frame);
  // The lamp covers half of this pixel.
  CHECK(last_to_write(frame, Target::light).targets.light.at(68, 64).r == Approx(4.5));
  CHECK((last_to_write(frame, Target::color).targets.color == render(scene)));
  CHECK((last_to_write(frame, Target::depth).targets.depth == draw(scene, Target::depth).depth));
  CHECK(draw(scene, Target::depth).depth.width == 128);
}
