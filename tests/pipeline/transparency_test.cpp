// Blended surfaces: their order, however many there are, and their light, however bright.
#include <cmath>

#include "tests/pipeline/fixture.hpp"
#include "tests/support/catch.hpp"

namespace kiln::test {
namespace {

using oracle::Triangle;

// All in one draw, so that no sorting of objects can help.
void add_as_one_mesh(DrawList& list, const std::vector<Triangle>& triangles) {
  MeshData mesh;
  for (const Triangle& triangle : triangles) {
    for (const vec3& corner : triangle.corners) {
      mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
      mesh.positions.push_back(corner);
      mesh.colors.push_back(triangle.color);
    }
  }
  add_material(list, {.alpha = Alpha::blend, .cull = Cull::none});
  add_mesh(list, std::move(mesh));
}

TEST_CASE("hundreds of crossing layers give the oracle's pixels") {
  const int samples = GENERATE(1, 4);
  const bool is_one_mesh = GENERATE(false, true);
  const int count = GENERATE(12, 500);
  CAPTURE(samples, is_one_mesh, count);
  DrawList list = empty_frame(27, 22, samples);
  Random random(count);
  std::vector<Triangle> triangles(count);
  for (Triangle& triangle : triangles) {
    for (vec3& corner : triangle.corners)
      corner = oracle::unproject(list, random.point({13, 11}, 40), random.between(1, 9));
    triangle.color = random.color(0.3f * random.unit());
  }
  is_one_mesh ? add_as_one_mesh(list, triangles) : add_triangles(list, triangles);
  require_pixels(
      render(list), [&](int x, int y) { return oracle::pixel_color(list, triangles, x, y); }, 1, 0.25);
}

TEST_CASE("the front layers of a deep stack are seen, whatever order they come in") {
  const int layers = GENERATE(100, 3000);
  const bool is_coplanar = GENERATE(false, true);
  DrawList list = empty_frame(9, 9, GENERATE(1, 4));
  std::vector<Triangle> triangles;
  for (int i = 0; i < layers; ++i) {
    // In one plane the last is in front. Otherwise the first is.
    const bool is_front = is_coplanar ? i == layers - 1 : i == 0;
    const float z = is_coplanar ? -1 : -1 - 0.01f * float(i);
    triangles.push_back({{vec3(-99, -99, z), vec3(99, -99, z), vec3(0, 99, z)},
                         is_front ? Color(1, 0, 0, 0.75f) : Color(0, 1, 0, 0.5f)});
  }
  add_as_one_mesh(list, triangles);
  require_pixels(render(list), [](int, int) { return glm::dvec4(0.75, 0.25, 0, 1); });
}

TEST_CASE("light stays unclamped through blending, and the exposure and the tone map come last") {
  DrawList list = empty_frame(6, 6, GENERATE(1, 4));
  list.background = {0, 0, 0};
  add_material(list, {.color = {4, 2, 0.4f, 0.25f}, .alpha = Alpha::blend});
  add_mesh(list, full_frame_quad(list, 1));
  require_pixels(render(list), [](int, int) { return glm::dvec4(1, 0.5, 0.1, 1); });

  // Dark glass in front of a bright lamp.
  add_material(list, {.color = {8, 8, 8}});
  add_mesh(list, full_frame_quad(list, 2));
  const glm::dvec3 light = glm::dvec3(1, 0.5, 0.1) + 0.75 * 8;
  list.exposure = 0.125f;
  require_pixels(render(list), [&](int, int) { return glm::dvec4(light / 8.0, 1); });
  list.tone_map = ToneMap::reinhard;
  require_pixels(render(list), [&](int, int) { return glm::dvec4(light / (8.0 + light), 1); });
  const Rgba<float> stored = render(list, Target::light).light.at(3, 3);
  CHECK(stored.r == Approx(light.x / 8));
  CHECK(stored.b == Approx(light.z / 8));
}

TEST_CASE("each sample is tone mapped before they are averaged, and the background is left alone") {
  DrawList list = empty_frame(8, 4, 4);
  list.background = {0.25f, 0.25f, 0.25f};
  list.tone_map = GENERATE(ToneMap::none, ToneMap::neutral, ToneMap::reinhard, ToneMap::aces);
  list.exposure = GENERATE(1.0f, 3.0f);
  add_material(list, {.color = {1e5f, 1e5f, 1e5f}});
  add_mesh(list, quad({vec3(-9, -9, -1), {0.5f, -9, -1}, {0.5f, 9, -1}, {-9, 9, -1}}));
  require_pixels(render(list), [](int x, int) {
    return glm::dvec4(glm::dvec3(x < 4 ? 1 : x == 4 ? 0.625 : 0.25), 1);
  });
}

TEST_CASE("over a transparent background, the tone map gives one colour at every alpha") {
  const float alpha = GENERATE(0.05f, 0.5f, 1.0f);
  DrawList list = empty_frame(4, 4, 4);
  list.tone_map = ToneMap::reinhard;
  add_material(list, {.color = {3, 1, 0, alpha}, .alpha = Alpha::blend});
  add_mesh(list, full_frame_quad(list, 1));
  require_pixels(render(list), [&](int, int) { return glm::dvec4(0.75, 0.5, 0, alpha); });
}

TEST_CASE("the ACES tone map follows its published fit on greys") {
  DrawList list = empty_frame(2, 2, 1);
  list.tone_map = ToneMap::aces;
  const float grey = GENERATE(0.02f, 0.18f, 1.0f, 6.0f);
  add_material(list, {.color = {grey, grey, grey}});
  add_mesh(list, full_frame_quad(list, 1));
  // The rows of both matrices sum to 1, so a grey meets only the curve.
  const double v = grey / 0.6;
  const double curved = (v * v + 0.0245786 * v - 0.000090537) / (0.983729 * v * v + 0.432951 * v + 0.238081);
  require_pixels(render(list), [&](int, int) { return glm::dvec4(curved, curved, curved, 1); });
}

}  // namespace
}  // namespace kiln::test
