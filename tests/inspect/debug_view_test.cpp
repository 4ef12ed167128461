#include "rasterizer/inspect/debug_view.hpp"

#include <set>

#include "rasterizer/inspect/palette.hpp"
#include "tests/inspect/scenes.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

struct Viewed : ViewFrame {
  Viewed(const PreparedScene& scene, const std::string& name, double time = 0,
         std::optional<ValueRange> range = {}) {
    Renderer renderer;
    DebugView view = parse_debug_view(name);
    view.range = range;
    render_view(scene, renderer, {time}, view, *this);
  }
  float at(int x, int y, int channel = 0) const {
    return values.at((y * picture.width + x) * channels + channel);
  }
  std::set<float> distinct() const { return {values.begin(), values.end()}; }
};

// `m` covers the left half of the picture.
PreparedScene left_half(const std::string& material, const std::string& more_objects = "") {
  return scene_of(
      flat_view + "materials.m = {" + material + "}\n" +
      "objects = [{ shape = 'quad', material = 'm', scale = [8, 16, 1], position = [-4, 0, 0] }, " +
      more_objects + "]");
}

}  // namespace

TEST_CASE("depth is the distance along the view axis") {
  const std::string projection = GENERATE("camera.fov=60", "camera.height=2");
  const Viewed depth(scene_of(R"(
image.size = [16, 16]
camera = { position = [0, 0, 0], target = [0, 0, -1] }
objects = [{ shape = "quad", position = [-0.5, 0.5, -1] }, { shape = "quad", position = [1, 1, -2], scale = 2 }, { shape = "screen" }]
)",
                              {projection}),
                     "depth");
  CHECK(depth.distinct() == std::set<float>{1, 2, INFINITY});
  CHECK((depth.at(1, 1) == 1 && depth.at(14, 1) == 2));
  CHECK(depth.caption == "depth: 1 (white) to 2 (dark grey)");
  CHECK(depth.to_npy().find("'<f4'") != std::string::npos);
}

TEST_CASE("ids are never a blend of two, and stay the same when objects come and go") {
  const PreparedScene scene = scene_of(flat_view + R"(
objects = [
  { shape = "quad", scale = 12, rotation = [0, 0, 20], visible = { keys = [[0, true], [1, false]] } },
  { name = "marker" },
  { shape = "quad", scale = 2, rotation = [0, 0, 30], position = [0, 0, 5], crowd = { count = 2, layout = "grid", area = [8, 0.1] } },
  { name = "last", shape = "sphere", scale = 5, position = [0, 5, 3] },
])",
                                       {"image.samples=4", "image.supersample=2"});
  const Viewed ids(scene, "id");
  CHECK(ids.distinct() == std::set<float>{0, 1, 3, 4, 5});
  CHECK(Viewed(scene, "id", 1).distinct() == std::set<float>{0, 3, 4, 5});
  CHECK(ids.legend.back().label == "5 last");
  CHECK(ids.to_npy().find("'<i4'") != std::string::npos);
  for (std::size_t i = 0; i < ids.values.size(); ++i)
    REQUIRE((ids.picture.pixels[i] ==
             (ids.values[i] == 0 ? Rgba8{0, 0, 0, 255} : id_color(std::uint32_t(ids.values[i])))));
}

TEST_CASE("normals and UVs are those of the nearest surface, whatever its effect reads") {
  const PreparedScene scene = left_half(
      "effect = 'unlit'", "{ shape = 'quad', scale = 6, position = [4, 0, 0], rotation = [0, 30, 0] }");
  const Viewed normals(scene, "normal"), uvs(scene, "uv");
  CHECK((is_near(normals.at(2, 2, 2), 1) && is_near(normals.at(12, 8, 0), 0.5) && normals.at(15, 0, 2) == 0));
  CHECK((normals.picture.at(2, 2) == Rgba8{128, 128, 255, 255}));
  CHECK((is_near(uvs.at(2, 3, 0), 2.5 / 8) && is_near(uvs.at(2, 3, 1), 12.5 / 16) &&
         std::isnan(uvs.at(15, 0))));
}

TEST_CASE("holes and faint glass are no surface in any view") {
  for (const char* material : {"effect = 'holes'", "color = [1, 1, 1, 0.2], alpha = 'blend'"}) {
    const PreparedScene scene = left_half(material);
    CHECK(std::isinf(Viewed(scene, "depth").at(1, 1)));
    CHECK(Viewed(scene, "id").at(1, 1) == 0);
    CHECK(std::isnan(Viewed(scene, "uv").at(1, 1)));
  }
}

TEST_CASE("the views of the rasterizer's work count what is there") {
  const PreparedScene scene = left_half("effect = 'unlit', texture = 'checks.png'",
                                        "{ shape = 'quad', scale = 4, position = [0, 0, -1] }");
  const Viewed overdraw(scene, "overdraw"), quads(scene, "quads"), mip(scene, "mip"),
      wireframe(scene, "wireframe");
  CHECK((overdraw.at(0, 0) == 1 && overdraw.at(7, 8) == 2 && overdraw.at(8, 8) == 1 &&
         overdraw.at(15, 0) == 0));
  CHECK((quads.at(2, 2) == 1 && quads.at(15, 0) == 0 && quads.distinct() == std::set<float>{0, 1, 2}));
  CHECK(Viewed(scene, "tiles").distinct() == std::set<float>{4});
  CHECK((std::abs(mip.at(2, 2) - 3) < 0.01 && std::isnan(mip.at(8, 8))));  // 64 texels across 8 pixels.
  CHECK((is_near(wireframe.at(0, 7), 0.5) && std::isinf(wireframe.at(15, 0))));
}

TEST_CASE("a watched value is drawn with its range stated") {
  const PreparedScene scene =
      left_half("effect = 'counting'", "{ shape = 'quad', scale = 2, position = [-4, 0, 1] }");
  const Viewed sum(scene, "watch:sum");
  CHECK((sum.channels == 1 && sum.at(1, 0) == 4 && sum.at(7, 0) == 28));
  // A loop that never ran, another effect in front, and the background.
  CHECK((std::isnan(sum.at(0, 0)) && std::isnan(sum.at(4, 8)) && std::isnan(sum.at(12, 0))));
  CHECK(sum.caption == "sum: 4 to 28 as black to white");
  CHECK((sum.picture.at(1, 0).r == 0 && sum.picture.at(4, 0).r == 128 && sum.picture.at(7, 0).r == 255));
  CHECK(Viewed(scene, "watch:sum", 0, ValueRange{0, 255}).picture.at(7, 0).r == 28);
  CHECK(Viewed(scene, "watch:in.frag_coord").at(3, 0, 1) == 15.5f);

  Renderer renderer;
  CHECK(watch_names(left_half("effect = 'counting'"), renderer) == std::vector<std::string>{"column", "sum"});
  CHECK_THROWS_WITH(
      Viewed(left_half("effect = 'counting'"), "watch:total"),
      "nothing in view has WATCH(total). The names are: column, sum. Inputs go by names such as in.uv");
  CHECK_THROWS_AS(parse_debug_view("normals"), Error);
}

TEST_CASE("NaN and infinity are marked") {
  const Viewed inverse(left_half("effect = 'broken'"), "watch:inverse");
  CHECK((inverse.picture.at(1, 5) == Rgba8{255, 0, 255, 255} &&
         inverse.picture.at(2, 5) == Rgba8{0, 255, 255, 255}));
  CHECK(inverse.caption ==
        "inverse: 0.44721 to 1 as black to white; 32 pixels are NaN (magenta), the first at 0,0; "
        "16 pixels are infinite (cyan), the first at 2,0");
}
