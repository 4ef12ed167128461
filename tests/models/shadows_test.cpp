// Shadows, against geometry and against the same scene without them.
#include <fmt/core.h>

#include "rasterizer/image/image_file.hpp"
#include "rasterizer/inspect/explanation.hpp"
#include "tests/models/model_files.hpp"
#include "tests/models/scene_text.hpp"

using namespace kiln;
using namespace kiln::test;
using glm::dvec3;
using std::to_string;

namespace {

// From above, 20 pixels to a unit: pixel (x, y) shows X = (x − 79.5) / 20 and Z = (y − 79.5) / 20.
std::string from_above(const std::string& light, const std::string& objects, const dvec3& centre = dvec3(0)) {
  return "lights = [" + light +
         "]\nimage = {size = [160, 160], samples = 1}\ncamera = {height = 8, position = " +
         toml(centre + dvec3(0, 20, 0)) + ", target = " + toml(centre) +
         "}\nmaterials.m = {environment = 0, roughness = 1}\nobjects = [" + objects + "]\n";
}

std::string shape(const std::string& name, const dvec3& position, double scale,
                  const std::string& material = "m") {
  return "{shape = '" + name + "', material = '" + material + "', position = " + toml(position) +
         ", scale = " + to_string(scale) + "},";
}

const std::string with_shadows = ", shadows = true";

// The share of its light that each pixel keeps when shadows are turned on; 1 where it has next to none.
Grid<double> kept_light(const std::string& scene) {
  const FloatImage with = light_of(prepare(scene)),
                   without = light_of(prepare(replaced(scene, with_shadows, "")));
  Grid<double> kept(with.width, with.height, 1);
  for (std::size_t i = 0; i < kept.pixels.size(); ++i) {
    if (without.pixels[i].r > 0.01) kept.pixels[i] = with.pixels[i].r / without.pixels[i].r;
  }
  return kept;
}

// In the view of from_above().
double kept_at(const Grid<double>& kept, double x, double z) {
  return kept.at(int(80 + 20 * x), int(80 + 20 * z));
}

double shaded_area(const Grid<double>& kept) {
  double pixels = 0;
  for (const double share : kept.pixels) pixels += 1 - share;
  return pixels / (20 * 20);
}

std::string glass(double alpha, const std::string& name = "glass") {
  return fmt::format(
      "materials.{} = {{environment = 0, roughness = 1, alpha = 'blend', color = [1, 1, 1, {}]}}\n", name,
      alpha);
}

}  // namespace

TEST_CASE("a shadow falls where geometry says, with a soft edge") {
  // A card 2 wide at a height of 1. Both lights throw its centre to X = 2; the spot doubles its size.
  const bool is_spot = GENERATE(false, true);
  const dvec3 centre = GENERATE(dvec3(0), dvec3(3000, 0, -3000));
  const std::string light =
      is_spot ? "{type = 'spot', intensity = 40, inner_angle = 60, outer_angle = 65, position = " +
                    toml(centre + dvec3(-2, 2, 0)) + ", direction = [1, -1, 0], shadows = true}"
              : sun({-2, 1, 0}, with_shadows);
  const std::string scene =
      from_above(light, shape("plane", centre, 1000) + shape("plane", centre + dvec3(0, 1, 0), 2), centre);
  const Image image = render(scene), unshadowed = render(replaced(scene, with_shadows, ""));
  int wrong = 0, soft = 0;
  for (int y = 0; y < 160; ++y) {
    for (int x = 102; x < 160; ++x) {
      const double outside =
          std::max(std::abs((x - 79.5) / 20 - 2), std::abs((y - 79.5) / 20)) - (is_spot ? 2 : 1);
      const int found = image.at(x, y).r, lit = unshadowed.at(x, y).r;
      wrong += (outside < -0.4 && found != 0) || (outside > 0.4 && found != lit);
      soft += found > 0 && found < lit;
    }
  }
  CHECK(wrong == 0);
  CHECK(soft > 40);
  CHECK((render(scene, {}, {.threads = 1, .isa = Isa::portable}) == image));
}

TEST_CASE("no surface shadows itself") {
  const double height = GENERATE(0.05, 0.3, 1.0, 30.0);
  const std::string name = GENERATE("plane", "cube", "sphere");
  const std::string spot = "{type = 'spot', intensity = 150, target = [0, 0, 0], position = " +
                           toml(15.0 * glm::normalize(dvec3(1, height, 0.4))) + with_shadows + "}";
  for (const std::string& light : {sun({1, height, 0.4}, with_shadows), spot}) {
    const std::string scene = from_above(light, shape(name, {0, 0, 0}, 7));
    const Image image = render(scene), unshadowed = render(replaced(scene, with_shadows, ""));
    int darkened = 0;
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
      darkened += unshadowed.pixels[i].r - image.pixels[i].r > 2;
    CAPTURE(scene);
    CHECK(darkened == 0);
  }
}

TEST_CASE("a shadow starts at its object's foot, unless the material casts none") {
  const std::string scene = from_above(sun({-1, 1, 0}, with_shadows),
                                       shape("plane", {0, 0, 0}, 8) + shape("cube", {0, 1, 0}, 2, "box"));
  CHECK(render(scene + "materials.box = {}").at(100, 80).r == 0);
  CHECK(render(scene + "materials.box = {casts_shadows = false}").at(100, 80).r > 200);
}

TEST_CASE("light passes through the holes of a cutout") {
  const TempDir folder;
  Image half(2, 1, {255, 255, 255, 255});
  half.at(1, 0).a = 0;
  write_png(folder / "half.png", half);
  const Image image = render(from_above(sun({0, 1, -1}, with_shadows),
                                        shape("plane", {0, 0, 0}, 8) + shape("plane", {0, 2, 0}, 2, "leaf")) +
                                 "materials.leaf = {texture = 'half.png', alpha = 'cutout'}",
                             folder.path());
  CHECK(image.at(70, 120).r == 0);
  CHECK(image.at(90, 120).r > 200);
}

TEST_CASE("a spot's shadows reach as far round as its light") {
  // The spot looks along +X or away from the floor. A card halfway down casts a shadow twice its size.
  const std::string aim = GENERATE("direction = [1, 0, 0], outer_angle = 150",
                                   "direction = [0, 1, 0], outer_angle = 180, inner_angle = 179");
  const auto kept = kept_light(
      from_above("{type = 'spot', intensity = 40, position = [0, 2, 0], " + aim + with_shadows + "}",
                 shape("plane", {0, 0, 0}, 8) + shape("plane", {0, 1, 0}, 2.5)));
  int wrong = 0;
  for (double x = -3.5; x < 3.5; x += 0.1) {
    for (double z = -3.5; z < 3.5; z += 0.1) {
      const double out = std::max(std::abs(x), std::abs(z));
      wrong += (out > 1.4 && out < 2.3 && kept_at(kept, x, z) > 0) ||
               ((out < 1.1 || out > 2.8) && kept_at(kept, x, z) < 1);
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("light that grazes a coarse, smooth mesh leaves no stripes or steps") {
  const int segments = GENERATE(6, 9, 16);
  const std::string name = GENERATE("sphere", "cylinder");
  for (const dvec3& to_light : {dvec3(1, 0.2, 0.4), dvec3(-0.3, -0.5, 1), dvec3(1, 1, -1)}) {
    const std::string ball = fmt::format(
        "{{shape = '{}', material = 'm', segments = {}, scale = 6, rotation = [70, 20, 0]}}", name, segments);
    CAPTURE(ball, toml(to_light));
    CHECK(std::ranges::min(kept_light(from_above(sun(to_light, with_shadows), ball)).pixels) > 0.98);
  }
}

TEST_CASE("a shadow stays in its place on a flat face whose normals are bent") {
  const auto kept =
      kept_light(from_above(sun({-2, 1, 0}, with_shadows),
                            shape("cube", {0, -4, 0}, 8, "round") + shape("plane", {-1, 0.5, 0}, 1)) +
                 "materials.round = {environment = 0, smooth = true}");
  CHECK(kept_at(kept, 0, 0) == 0);
  CHECK(shaded_area(kept) == Approx(1).margin(0.15));
}

TEST_CASE("a blended surface stops its alpha's share of the light, and layers multiply") {
  const std::string light = GENERATE(sun({-1, 1, 0}, with_shadows),
                                     "{type = 'spot', position = [-100, 100, 0], target = [0, 0, 0], "
                                     "intensity = 2e4, outer_angle = 4, inner_angle = 3" +
                                         with_shadows + "}");
  // On the floor, the shadows run from X = 0 to 2 and from 1 to 3.
  const std::string scene =
      from_above(light, shape("plane", {0, 0, 0}, 8) + shape("plane", {-2, 3, 0}, 2, "glass") +
                            shape("plane", {-2, 4, 0}, 2, "dark") + shape("plane", {3, -1, 0}, 8, "dark")) +
      glass(0.3) + glass(0.8, "dark");
  const auto kept = kept_light(scene);
  CHECK(kept_at(kept, 0.5, 0) == Approx(0.7).margin(1e-3));
  CHECK(kept_at(kept, 1.5, 0) == Approx(0.7 * 0.2).margin(1e-3));
  CHECK(kept_at(kept, 2.6, 0) == Approx(0.2).margin(1e-3));
  CHECK(kept_at(kept, 1.5, 2) == 1);
  CHECK((render(scene, {}, {.threads = 1, .isa = Isa::portable}) == render(scene)));

  Renderer renderer;
  const Explanation explanation = explain_pixel(prepare(scene), renderer, 110, 80);
  CHECK(explanation.passes.at(1).through_blended == Approx(0.7 * 0.2));
}

TEST_CASE("glass darkens only what lies behind it") {
  // Each pane lies in the shadow of all those above it, and is seen alone.
  std::string panes = shape("plane", {-3.5, 6, 0}, 0.8);
  for (int i = 0; i < 6; ++i) panes += shape("plane", {i - 2.5, 5 - i, 0}, 0.8, "glass");
  const std::string scene = from_above(sun({-1, 1, 0}, with_shadows), panes) + glass(0.25);
  const std::string on_black = replaced(scene, "samples = 1", "samples = 1, background = '#000'");
  const auto kept =
      kept_light(replaced(on_black, shape("plane", {-3.5, 6, 0}, 0.8), shape("plane", {3.5, -1, 0}, 0.8)));
  for (int i = 0; i < 7; ++i) CHECK(kept_at(kept, i - 2.5, 0) == Approx(std::pow(0.75, i)).margin(1e-3));

  const auto behind_solid = kept_light(on_black);
  CHECK(kept_at(behind_solid, -3.5, 0) == 1);
  CHECK(kept_at(behind_solid, -2.5, 0) == 0);
}

TEST_CASE("light gets through glass as the eye does, at any depth") {
  const auto behind = [](const std::string& objects, const std::string& material) {
    return kept_at(
        kept_light(from_above(sun({-1, 1, 0}, with_shadows), shape("plane", {0, 0, 0}, 8) + objects) +
                   material),
        2, 0);
  };
  const std::string ball = shape("sphere", {-1, 3, 0}, 2, "glass");
  CHECK(behind(ball, glass(0.3)) == Approx(0.7));
  CHECK(behind(ball, replaced(glass(0.3), "alpha", "cull = 'none', alpha")) == Approx(0.7 * 0.7));
  std::string stack;
  for (int i = 0; i < 50; ++i) stack += shape("plane", {-1 - i * 0.02, 3 + i * 0.02, 0}, 2, "glass");
  CHECK(behind(stack, glass(0.02)) == Approx(std::pow(0.98, 50)));
}

TEST_CASE("a billboard does not shadow itself") {
  const std::string material = GENERATE("billboard = 'upright'", "billboard = 'camera'",
                                        "billboard = 'upright', effect = 'paper_light'",
                                        "billboard = 'upright', effect = 'gradient_lambert'");
  for (const dvec3& to_light :
       {dvec3(1, 0.3, 0.5), dvec3(-1, 1, 0.2), dvec3(0.5, 0.85, 0.1), dvec3(0.1, 1, 0.2)}) {
    for (const std::string& light :
         {sun(to_light, with_shadows), "{type = 'spot', intensity = 40, target = [1, 0, 0], position = " +
                                           toml(5.0 * to_light) + with_shadows + "}"}) {
      const std::string scene = "lights = [" + light +
                                "]\nimage.size = [64, 64]\ncamera.position = [0, 1, 4]\nmaterials.m = {" +
                                material + "}\nobjects = [" + shape("quad", {0, 0, 0}, 2) + "]\n";
      CAPTURE(scene);
      CHECK(std::ranges::min(kept_light(scene).pixels) > 0.99);
    }
  }
}

TEST_CASE("a billboard is shadowed by other things") {
  const auto kept = kept_light("lights = [" + sun({0.3, 1, 0.5}, with_shadows) +
                               "]\nimage.size = [64, 64]\ncamera.position = [0, 0, 4]\nmaterials.m = "
                               "{billboard = 'upright', environment = 0}\n"
                               "materials.roof = {}\nobjects = [" +
                               shape("quad", {0, 0, 0}, 2) + shape("plane", {0, 1.7, 0}, 20, "roof") + "]\n");
  for (const int x : {15, 32, 48}) {
    for (const int y : {15, 32, 48}) CHECK(kept.at(x, y) == 0);
  }
}

TEST_CASE("a billboard casts the shadow of its full face, wherever the camera and the light are") {
  const std::string material =
      GENERATE("billboard = 'upright', effect = 'unlit'", "effect = 'directional_sprite'");
  // From above the sprite is edge-on, and hides nothing of its shadow.
  const auto area = [&](const dvec3& to_light) {
    return shaded_area(
        kept_light(from_above(sun(to_light, with_shadows),
                              shape("plane", {0, 0, 0}, 8) + shape("quad", {0, 1, 0}, 2, "sprite")) +
                   "materials.sprite = {" + material + "}"));
  };
  for (const dvec3& to_light : {dvec3(1, 1, 0), dvec3(0, 1, 1), dvec3(-0.6, 1, -0.8)})
    CHECK(area(to_light) == Approx(4).margin(0.3));
  CHECK(area({0, 1, 0}) == Approx(2).margin(0.3));
}

TEST_CASE("snapped vertices cast the shadow of what is seen") {
  const std::string scene =
      from_above(sun({1, 1, 0.4}, with_shadows),
                 "{shape = 'quad', material = 'retro', scale = 5, rotation = [-40, 30, 0]}");
  CHECK(std::ranges::min(
            kept_light(scene + "materials.retro = {environment = 0, snap = 24, flat = true}").pixels) == 1);
}
