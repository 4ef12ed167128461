#include <glm/matrix.hpp>
#include <map>
#include <numbers>
#include <set>

#include "rasterizer/scene/shapes.hpp"
#include "tests/scene/probe_effect.hpp"
#include "tests/support/catch.hpp"

using namespace kiln;
using namespace kiln::test;
using glm::dvec3;

namespace {

constexpr double pi = std::numbers::pi;
const std::string cube = "[[objects]]\nname = 'box'\nshape = 'cube'\n";

bool close(const dvec3& a, const dvec3& b, double tolerance = 1e-6) {
  return glm::length(a - b) <= tolerance;
}

// How far out the farthest vertex is seen: 1 at the image's edge.
double reach(const DrawList& list) {
  const double half_height =
      list.view.orthographic ? list.view.height / 2 : std::tan(list.view.fov * pi / 360);
  double farthest = 0;
  for (const Draw& draw : list.draws) {
    const glm::dmat4 to_camera = glm::inverse(list.view.camera_to_world) * draw.to_world;
    for (const vec3& position : std::span(draw.mesh->arrays().positions, draw.mesh->arrays().vertex_count)) {
      const glm::dvec4 p = to_camera * glm::dvec4(to_double(position), 1);
      if (p.z >= 0) return HUGE_VAL;
      const double side = std::max(std::abs(p.x) * list.height / list.width, std::abs(p.y));
      farthest = std::max(farthest, side / half_height / (list.view.orthographic ? 1 : -p.z));
    }
  }
  return farthest;
}

}  // namespace

TEST_CASE("Keys ease, hold and loop") {
  Animated<double> value;
  value.keys = {{1, 10}, {3, 20}, {4, 10}};
  CHECK(value.at(0) == 10);
  CHECK(value.at(1.5) == 12.5);
  CHECK(value.at(9) == 10);
  value.loop = true;
  CHECK(value.at(4.5) == 12.5);
  CHECK(value.at(-1.5) == 12.5);
  value.ease = Ease::smooth;
  CHECK(value.at(1.5) == 10 + 10 * 0.15625);
  value.ease = Ease::step;
  CHECK(value.at(2.99) == 10);
  CHECK(value.at(3) == 20);

  // Between its inner keys, a Catmull-Rom spline gives a parabola exactly.
  Animated<double> square;
  square.keys = {{0, 0}, {1, 1}, {2, 4}, {3, 9}};
  square.ease = Ease::spline;
  CHECK(square.at(1.25) == Approx(1.25 * 1.25));
}

TEST_CASE("Shapes are a unit across, face outwards and hold their volume") {
  const std::pair<Shape, double> volumes[] = {{Shape::cube, 1},
                                              {Shape::sphere, pi / 6},
                                              {Shape::cylinder, pi / 4},
                                              {Shape::cone, pi / 12},
                                              {Shape::torus, 2 * pi * pi * 0.35 * 0.15 * 0.15},
                                              {Shape::quad, 0},
                                              {Shape::plane, 0}};
  for (const auto& [shape, expected] : volumes) {
    const auto mesh = make_shape(shape, 64);
    const MeshArrays& a = mesh->arrays();
    double volume = 0;
    int inward = 0, mirrored = 0;
    for (const std::uint32_t* i = a.indices; i < a.indices + std::size_t{3} * a.triangle_count; i += 3) {
      const vec3 normal = cross(a.positions[i[1]] - a.positions[i[0]], a.positions[i[2]] - a.positions[i[0]]);
      const vec2 u = a.uvs[i[1]] - a.uvs[i[0]], v = a.uvs[i[2]] - a.uvs[i[0]];
      volume += dot(a.positions[i[0]], normal) / 6;
      inward += dot(normalize(normal), a.normals[i[0]]) < 0.98;
      mirrored += u.x * v.y <= u.y * v.x;
    }
    CHECK(volume == Approx(expected).epsilon(0.01));
    CHECK(inward == 0);
    CHECK(mirrored == 0);
    CHECK(mesh->bounds().high.x == 0.5f);
    CHECK(mesh->bounds().low.x == -0.5f);
  }
}

TEST_CASE("Objects turn about X, then Y, then Z, and move with their parents") {
  const DrawList list = prepare(R"(
    [[objects]]
    shape = "cube"
    parent = "arm"
    position = [0, 1, 0]
    [[objects]]
    name = "arm"
    position = { keys = [[0, [0, 0, 0]], [2, [6, 0, 0]]] }
    rotation = [90, 90, 0]
    scale = 2
    [[objects]]
    shape = "cube"
    position = { follow = "arm", offset = [0, 5, 0] }
    [[objects]]
    shape = "cube"
    visible = { keys = [[0, true], [1, false]] }
    [[lights]]
    type = "spot"
    parent = "arm"
    direction = [0, 3, 0]
    outer_angle = 60)")
                            .draw_list({1});
  // X takes +Y to +Z, which Y takes to +X.
  REQUIRE(list.draws.size() == 2);
  CHECK(close(list.draws[0].to_world[3], {5, 0, 0}));
  CHECK(close(to_double(list.draws[0].velocity), {3, 0, 0}));
  CHECK(close(list.draws[1].to_world[3], {3, 5, 0}));
  CHECK(close(to_double(list.lights.at(0).position), {3, 0, 0}));
  CHECK(close(to_double(list.lights[0].direction), {1, 0, 0}));
  CHECK(list.lights[0].cos_outer == Approx(0.5));
}

TEST_CASE("The automatic camera holds everything, tightly, and stands still") {
  const std::vector<std::string> cases[] = {
      {},
      {"objects.box.scale=1e-4"},
      {"objects.box.scale=[100, 1, 1]", "objects.box.position=[1e7, 0, -1e7]"},
      {"objects.box.shape=sphere", "image.size=[100, 400]"},
      {"camera.orthographic=true", "objects.box.shape=cone"},
      {"camera.orbit=[0, 90]", "camera.fov=100"},
      {"camera.up=[0, 0, 1]"},
      {"camera.target=[1, 0, 0]"},
      {"objects.box.position={ keys = [[0, [0, 0, 0]], [0.33, [2, 9, 0]], [1, [-4, 0, 3]]] }"},
  };
  for (const std::vector<std::string>& overrides : cases) {
    CAPTURE(overrides);
    const PreparedScene scene = prepare(cube, overrides);
    double farthest = 0;
    for (int step = 0; step <= 100; ++step) {
      const DrawList list = scene.draw_list({step / 100.0});
      farthest = std::max(farthest, reach(list));
      REQUIRE(list.view.camera_to_world == scene.draw_list().view.camera_to_world);
    }
    CHECK(farthest == Approx(0.88).margin(0.01));
  }
}

TEST_CASE("The automatic camera holds more moving objects than it has points for") {
  Scene scene;
  SceneObject object{.mesh = make_shape(Shape::cube)};
  for (int i = 0; i < 2000; ++i) {
    object.position.keys = {{0, {i % 50, 0, i * 0.02}}, {1, {i % 50, 30, i * 0.02}}};
    scene.objects.push_back(object);
  }
  const PreparedScene prepared(scene, probe_effects());
  CHECK(std::max(reach(prepared.draw_list({0})), reach(prepared.draw_list({1}))) ==
        Approx(0.86).margin(0.03));
}

TEST_CASE("The automatic camera centres what it sees") {
  const DrawList list = prepare(cube, {"objects.box.scale=[50, 1, 40]"}).draw_list();
  const glm::dmat4 to_camera = glm::inverse(list.view.camera_to_world) * list.draws[0].to_world;
  glm::dvec2 low(1), high(-1);
  for (const vec3& position : std::span(list.draws[0].mesh->arrays().positions, 24)) {
    const glm::dvec4 p = to_camera * glm::dvec4(to_double(position), 1);
    low = glm::min(low, glm::dvec2(p) / -p.z);
    high = glm::max(high, glm::dvec2(p) / -p.z);
  }
  CHECK(glm::length(low + high) < 0.02 * glm::length(high - low));
}

TEST_CASE("Orbits and turntables look from the documented sides") {
  const auto backward = [](const std::vector<std::string>& overrides) {
    return dvec3(prepare(cube, overrides).draw_list().view.camera_to_world[2]);
  };
  CHECK(close(backward({"camera.orbit=[0, 0]"}), {0, 0, 1}));
  CHECK(close(backward({"camera.orbit=[90, 0]"}), {1, 0, 0}));
  CHECK(close(backward({"camera.orbit=[0, 90]"}), {0, 1, 0}));
  CHECK(close(backward({"camera.orbit=[0, 0]", "camera.up=[0, 0, 1]"}), {0, -1, 0}));

  CHECK(
      close(prepare(cube, {"camera.position=[0, 0, 8]", "camera.zoom=4"}).draw_list().view.camera_to_world[3],
            {0, 0, 2}));

  Scene scene = prepare(cube, {"objects.box.scale=[1, 1, 9]", "image.size=[64, 64]"}).scene();
  scene.camera.turntable = 8;
  const PreparedScene turntable(scene, probe_effects());
  for (int view = 0; view < 8; ++view) CHECK(reach(turntable.draw_list({0, view})) < 0.9);
  // A quarter of the way round, the object's front points to the right of the screen.
  CHECK(close(turntable.draw_list({0, 2}).view.camera_to_world[0], {0, 0, 1}));
}

TEST_CASE("A pixel becomes the point under it at the record's time") {
  const DrawList list = prepare(R"(
    image.size = [100, 50]
    camera = { position = { keys = [[0, [0, 0, 9]], [1, [0, 0, 2]]] }, fov = 90 }
    materials.m.events = [{ time = 1, pixel = [74, 0] }]
    objects = [{ shape = "quad", scale = 20, material = "m" }])",
                                {"image.size=[20, 10]"})
                            .draw_list();
  CHECK(close(to_double(probe_of(list).events[0].center), {24.5 / 25 * 2, 24.5 / 25 * 2, 0}));
}

TEST_CASE("A crowd's copies spread out, walk the way they face and carry their children") {
  const std::string text = cube + R"(
    position = [100, 0, 0]
    crowd = { count = 4000, area = [40, 20], scale = [1, 2], wander = 1, speed = 3, materials = ["a", "b"] }
    [[objects]]
    name = "bar"
    shape = "quad"
    parent = "box"
    position = { keys = [[1, [0, 1, 0]], [3, [1, 1, 0]]] }
    [materials.a]
    [materials.b])";
  const PreparedScene scene = prepare(text);
  const DrawList list = scene.draw_list({2}), later = scene.draw_list({2.00001});
  REQUIRE(list.draws.size() == 8000);
  std::map<std::string, int> counts;
  for (std::size_t i = 0; i < 4000; ++i) {
    const glm::dmat4& body = list.draws[i].to_world;
    const double scale = body[1].y;
    const auto has_true_velocity = [&](std::size_t draw) {
      const dvec3 moved = later.draws[draw].to_world[3] - list.draws[draw].to_world[3];
      return close(to_double(list.draws[draw].velocity), moved / 0.00001, 0.01);
    };
    counts["right"] += std::abs(body[3].x - 100) <= 21 && std::abs(body[3].z) <= 11 && scale >= 1 &&
                       scale <= 2 && close(to_double(list.draws[i].velocity), body[2] * 3.0 / scale) &&
                       has_true_velocity(i) &&
                       close(list.draws[4000 + i].to_world[3], body * glm::dvec4(0.5, 1, 0, 1)) &&
                       has_true_velocity(4000 + i);
    counts["in one quarter"] += body[3].x > 100 && body[3].z > 0;
    ++counts[scene.names(list, i).material];
  }
  CHECK(counts["right"] == 4000);
  CHECK(counts["in one quarter"] == Approx(1000).margin(100));
  CHECK(counts["a"] == Approx(2000).margin(120));
  CHECK(reach(list) < 0.9);
  CHECK(scene.names(list, 4007).object == "bar");
  CHECK(scene.names(list, 4007).part == "copy 7");
  CHECK(prepare(text, {"objects.box.crowd.seed=1"}).draw_list({2}).draws[0].to_world !=
        list.draws[0].to_world);

  std::set<std::pair<double, double>> spots;
  for (const Draw& draw :
       prepare(cube + "crowd = { count = 8, layout = 'grid', area = [8, 4] }").draw_list().draws) {
    spots.emplace(draw.to_world[3].x, draw.to_world[3].z);
  }
  CHECK(spots == decltype(spots){{-3, -1}, {-1, -1}, {1, -1}, {3, -1}, {-3, 1}, {-1, 1}, {1, 1}, {3, 1}});
}

TEST_CASE("Passes draw a surface again, and a forced effect keeps only the look") {
  const PreparedScene scene = prepare(cube + R"(material = "a"
    [materials]
    a = { effect = "sprite", size = 2, color = [0.5, 0, 0], next_pass = "b" }
    b = { cull = "front" })");
  const DrawList list = scene.draw_list();
  REQUIRE(list.draws.size() == 2);
  CHECK(scene.names(list, 0).effect == "sprite");
  CHECK(scene.names(list, 1).material == "b");

  Scene forced = scene.scene();
  forced.effect = "probe";
  const DrawList restyled = PreparedScene(forced, probe_effects()).draw_list();
  REQUIRE(restyled.draws.size() == 1);
  CHECK(restyled.materials[0].effect->info().name == std::string("probe"));
  CHECK(restyled.materials[0].surface.color.x == 0.5f);
  CHECK(restyled.materials[0].surface.alpha == Alpha::cutout);
}
