// Whole scenes through the renderer, against pictures that can be worked out by hand.
#include <set>

#include "rasterizer/image/image_file.hpp"
#include "rasterizer/scene/shapes.hpp"
#include "tests/scene/pictures.hpp"
#include "tests/support/paths.hpp"

using namespace kiln;
using namespace kiln::test;

TEST_CASE("A white triangle on a transparent background fades only in alpha") {
  for (const std::string supersample : {"1", "3"}) {
    const Image image = render(
        unlit_quad, {"objects.0={ material = 'm', positions = [[-0.4,-0.4,0], [0.4,-0.3,0], [0,0.4,0]] }",
                     "image.supersample=" + supersample});
    CHECK(count(image, [](Rgba8 p) { return p.a > 0 && p.a < 255; }) > 50);
    CHECK(count(image, [](Rgba8 p) { return p.a > 0 && p != Rgba8{255, 255, 255, p.a}; }) == 0);
  }
}

TEST_CASE("Unlit colours and texels come out as they went in") {
  CHECK(render(unlit_quad, {"materials.m.color=[0.5, 0.5, 0.5]"}) == Image(64, 64, {188, 188, 188, 255}));
  CHECK(render(unlit_quad, {"materials.m.color=#1a7fc3"}) == Image(64, 64, {0x1a, 0x7f, 0xc3, 255}));
  CHECK(render("objects = []").at(0, 0) == Rgba8{0x20, 0x20, 0x30, 255});

  const test::TempDir dir;
  Image ramp(256, 4);
  for (int i = 0; i < 1024; ++i)
    ramp.pixels[i] = {std::uint8_t(i), std::uint8_t(i), std::uint8_t(i / 256 * 80), 255};
  write_png(dir / "ramp.png", ramp);
  const std::string texture = "materials.m.texture=" + (dir / "ramp.png").string();
  CHECK(render(unlit_quad, {texture, "image.size=[256, 4]", "objects.0.scale=[64, 1, 1]"}) == ramp);
  CHECK(render(unlit_quad, {texture, "image.size=[256, 4]", "objects.0.shape=screen", "camera={}"}) == ramp);
}

TEST_CASE("The hidden colour of a cutout's transparent texels never shows") {
  const test::TempDir dir;
  Image stripes(128, 128);
  for (int i = 0; i < 128 * 128; ++i)
    stripes.pixels[i] = i / 13 % 2 ? Rgba8{0, 255, 0, 255} : Rgba8{255, 0, 255, 0};
  write_png(dir / "stripes.png", stripes);
  for (const std::string scale : {"9", "0.4"}) {
    const Image image = render(unlit_quad, {"materials.m.texture=" + (dir / "stripes.png").string(),
                                            "materials.m.alpha=cutout", "objects.0.scale=" + scale});
    CHECK(covered(image) > 100);
    CHECK(count(image, [](Rgba8 p) { return p.a > 0 && p != Rgba8{0, 255, 0, p.a}; }) == 0);
  }
}

TEST_CASE("A floor that runs behind the camera reaches the bottom of the image, with straight edges") {
  const Image image =
      render(unlit_quad, {"camera={ position = [0, 1, 0], target = [0, 1, -1], fov = 90 }", "image.samples=1",
                          "objects.0.shape=plane", "objects.0.scale=[1, 1, 1000]"});
  // Half as wide as it is far below the horizon.
  for (int y = 34; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) REQUIRE((image.at(x, y).a > 0) == (std::abs(x - 31.5) < (y - 31.5) / 2));
  }
}

TEST_CASE("A half-transparent mesh shows no seams") {
  const Image image =
      render(unlit_quad, {"materials.m.color=#ffffff80", "materials.m.alpha=blend", "objects.0.segments=23",
                          "objects.0.scale=2", "objects.0.rotation=[10, 20, 30]"});
  CHECK(image == Image(64, 64, {255, 255, 255, 128}));
}

TEST_CASE("Of two surfaces at one depth the later is seen, and a screen is behind both") {
  const Image image =
      render(unlit_quad,
             {"materials.red={ effect = 'unlit', color = '#f00' }",
              "objects=[{ shape = 'quad', material = 'm', scale = 0.5 }, "
              "{ shape = 'quad', material = 'red', scale = 0.5 }, { shape = 'screen', material = 'm' }]"});
  CHECK(count(image, [](Rgba8 p) { return p == Rgba8{255, 0, 0, 255}; }) == 32 * 32);
  CHECK(count(image, [](Rgba8 p) { return p == Rgba8{255, 255, 255, 255}; }) == 3 * 32 * 32);
}

TEST_CASE("A cube looks the same mirrored, tiny, huge or far away") {
  const Image cube = render(lit_cube);
  const std::set<int> faces{cube.at(32, 12).g, cube.at(22, 36).g, cube.at(50, 34).g};
  CHECK(faces.size() == 3);
  CHECK(*faces.begin() > 60);

  CHECK(alike(cube, render(lit_cube, {"objects.box.scale=[-1, 1, 1]"})));
  CHECK(alike(cube, render(lit_cube +
                           "parent = 'p'\nscale = [1, -1, 1]\n[[objects]]\nname = 'p'\nscale = [-1, 1, 1]")));
  CHECK(alike(cube, render(lit_cube, {"objects.box.scale=1e-4"})));
  CHECK(alike(cube, render(lit_cube, {"objects.box.position=[3e7, -2e7, 1e7]"})));
  CHECK(alike(render(lit_cube, {"camera.position=[0, 0, 3]"}),
              render(lit_cube, {"objects.box.scale=1e5", "camera.position=[0, 0, 3e5]"})));
}

TEST_CASE("A camera straight above its target gives a top view, with -Z at the top") {
  const Image image = render(unlit_quad, {"camera.position=[0, 5, 0]", "objects.0.shape=plane",
                                          "objects.0.position=[0.5, 0, -0.5]"});
  CHECK(covered(image) == 32 * 32);
  CHECK(image.at(60, 3).a == 255);
}

TEST_CASE("Depth is the distance along the view axis") {
  for (const std::string camera : {"camera.fov=45", "camera.height=1"}) {
    const PreparedScene scene = prepare(small + R"(
      camera = { position = [0, 0, 0], target = [0, 0, -1] }
      objects = [{ shape = "quad", position = [-0.5, 0, -1] }, { shape = "quad", position = [0.5, 0, -2] }])",
                                        {camera});
    Targets targets(Target::depth);
    Renderer().render(scene.draw_list(), targets);
    CHECK(targets.depth.at(10, 25) == Approx(1));
    CHECK(targets.depth.at(54, 25) == Approx(2));
  }
}

TEST_CASE("A scene built in memory gives the picture of its file") {
  Scene scene;
  scene.image = {.width = 64, .height = 64, .background = Color(0, 0, 0, 0)};
  scene.materials.push_back({.name = "m", .color = Color(1, 0.5f, 0), .settings = {{"roughness", 0.3}}});
  scene.objects.push_back({.mesh = make_shape(Shape::cube), .material = "m", .rotation = {0, 20, 0}});
  CHECK(render(PreparedScene(scene, builtin_effect_set())) ==
        render(lit_cube +
               "material = 'm'\nrotation = [0, 20, 0]\n[materials.m]\ncolor = [1, 0.5, 0]\nroughness = 0.3"));
}
