// Features that meet. Each scene is compared with another that says the same in a plainer way.
#include <cfenv>

#include "rasterizer/image/image_file.hpp"
#include "tests/scene/pictures.hpp"
#include "tests/support/paths.hpp"

using namespace kiln;
using namespace kiln::test;

TEST_CASE("A screen casts no shadow") {
  const std::string sunset = R"(
    image.size = [64, 64]
    camera = { position = [0, 1, 5], fov = 70 }
    lights = [{ type = "directional", direction = [0, -0.25, 1], intensity = 3, shadows = true }]
    materials.sky = { effect = "unlit", color = "#202030" }
    [[objects]]
    shape = "plane"
    scale = 6
  )";
  CHECK(alike(render(sunset + "[[objects]]\nshape = 'screen'\nmaterial = 'sky'"), render(sunset)));
}

TEST_CASE("A material's tiling moves all the maps of a model") {
  const TempDir folder;
  Image stripes(2, 1, {0, 0, 0, 255});
  stripes.at(0, 0) = {0, 255, 0, 255};
  write_png(folder / "a.png", stripes);
  folder.write("a.mtl", "newmtl m\nKd 0 0 0\nmap_Ke a.png\n");
  const auto draw = [&](const std::string& u, const std::string& uv_scale) {
    const auto model =
        folder.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt " + u +
                                  " 0\nf 1/1 2/2 3/1\n");
    return render(small + "materials.m.uv_scale = [" + uv_scale +
                  ", 1]\nobjects = [{ material = 'm', model = '" + model.string() + "' }]");
  };
  CHECK(alike(draw("1", "4"), draw("4", "1")));
  CHECK(!alike(draw("1", "4"), draw("1", "1")));
}

TEST_CASE("A spline overshoots its keys, but not their range") {
  const PreparedScene scene =
      prepare(lit_cube, {"camera.fov={ keys = [[0, 90], [0.1, 5], [3, 5]], ease = 'spline' }",
                         "lights=[{ intensity = { keys = [[0, 90], [0.1, 5], [3, 5]], ease = 'spline' } }]"});
  CHECK(scene.draw_list({1}).view.fov == 0.05);
  CHECK(scene.draw_list({1}).lights.at(0).intensity == 0);
  CHECK(scene.draw_list({2.9}).view.fov < 5);
  CHECK(scene.draw_list({2.9}).view.fov > 4);
}

TEST_CASE("A pixel means the same point at any size, and on a billboard") {
  const std::string spot = R"(
    image = { size = [128, 64], background = "transparent" }
    materials.m = { effect = "reveal", radius = 0.2, outline_width = 0, center.pixel = [100, 20] }
    objects = [{ shape = "quad", scale = [2, 1, 1], material = "m" }]
  )";
  const auto centre = [](const PreparedScene& scene) {
    for (const Setting& setting : scene.scene().materials.at(0).settings) {
      if (setting.name == "center") return std::get<Point>(setting.value).constant;
    }
    return glm::dvec3(0);
  };
  const glm::dvec3 point = centre(prepare(spot));
  CHECK(point.x > 0.5);
  CHECK(centre(prepare(spot, {"image.size=[64, 128]"})) == point);

  // From +X, the image's right is −Z.
  const glm::dvec3 turned = centre(prepare(spot, {"camera.orbit=[90, 0]", "materials.m.billboard=camera"}));
  CHECK(std::abs(turned.x) < 1e-6);
  CHECK(turned.z < -0.3);
}

TEST_CASE("The automatic camera holds a billboard from any side") {
  const std::string banner = small +
                             "materials.m = { effect = 'unlit', billboard = 'upright' }\n"
                             "objects = [{ shape = 'quad', scale = [4, 1, 1], material = 'm' }]";
  CHECK(alike(render(banner, {"camera.orbit=[90, 0]"}), render(banner)));
}

TEST_CASE("A crowd of one is the object itself") {
  const TempDir folder;
  const auto lines = folder.write("a.obj", "v -1 -1 -1\nv 1 1 -1\nv 1 -1 1\nv -1 1 1\nl 1 2 3 4 1 3 2 4\n");
  const std::string scene =
      small + "camera.position = [0, 0, 4]\nobjects = [{ name = 'root', model = '" + lines.string() + R"(' },
    { name = "mark", position = [0.5, 0, 0] },
    { shape = "cube", scale = 0.5, parent = "root", position = { follow = "mark", offset = [0, 0.5, 0] } }])";
  CHECK(alike(render(scene, {"objects.root.crowd={ count = 1, area = 0 }"}), render(scene)));
  CHECK(alike(
      render(scene, {"objects.2.visible=false", "objects.root.crowd={ count = 1, area = 0, heading = 90 }"}),
      render(scene, {"objects.2.visible=false", "objects.root.rotation=[0, 90, 0]"})));
}

TEST_CASE("What is just out of view still shows where its outline or its wobble reaches in") {
  const std::string scene = small + R"(
    camera = { position = [0, 0, 5], fov = 90 }
    materials = { m = {}, line = { effect = "outline", width = 12 } }
    objects = [{ shape = "sphere", material = "m", position = [6.5, 0, 0] }]
  )";
  for (const char* lens : {"camera.fov=90", "camera.height=11.5"}) {
    CHECK(covered(render(scene, {lens})) == 0);
    CHECK(covered(render(scene, {lens, "materials.m.next_pass=line"})) > 20);
    CHECK(covered(render(scene, {lens, "materials.m.wobble=2"})) > 20);
  }
}

TEST_CASE("The caller's rounding mode changes nothing from the text to the draws") {
  const auto draws = [] {
    return prepare(lit_cube + "rotation = [10.1, 20.3, 0]\ncrowd = { count = 5000, wander = 0.7 }")
        .draw_list({0.3})
        .draws;
  };
  const std::vector<Draw> usual = draws();
  std::fesetround(FE_UPWARD);
  const std::vector<Draw> upward = draws();
  const int mode_after = std::fegetround();
  std::fesetround(FE_TONEAREST);
  CHECK(mode_after == FE_UPWARD);
  CHECK(std::equal(usual.begin(), usual.end(), upward.begin(), upward.end(),
                   [](const Draw& a, const Draw& b) { return a.to_world == b.to_world; }));
}

TEST_CASE("A sprite that is nowhere draws nothing") {
  DrawList list = prepare(unlit_quad, {"materials.m.effect=directional_sprite"}).draw_list();
  list.draws.at(0).to_world[3].x = NAN;
  list.time = INFINITY;
  CHECK(covered(Renderer().render(list)) == 0);
}
