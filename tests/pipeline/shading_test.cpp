// What a fragment is told, and what becomes of the colour that it returns.
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>
#include <set>

#include "rasterizer/scene/shapes.hpp"
#include "tests/pipeline/fixture.hpp"
#include "tests/support/catch.hpp"

namespace kiln::test {
namespace {

// The colour that effects/show.cpp gives a value.
glm::dvec4 shown(const glm::dvec3& value) { return {0.6 + 0.4 * glm::sin(4.0 * value), 1}; }

template <class T>
glm::dvec3 interpolated(const std::vector<T>& values, const glm::dvec3& barycentric) {
  glm::dvec3 sum(0);
  for (int corner = 0; corner < 3; ++corner) {
    for (int i = 0; i < std::min(T::components, 3); ++i) sum[i] += values[corner][i] * barycentric[corner];
  }
  return sum;
}

// Facing the camera. Its corners are on the snapping grid, unless `is_clipped` puts one behind the camera.
oracle::Triangle slanted_triangle(const DrawList& list, bool is_clipped, Random& random) {
  const auto corner = [&](double x, double y) {
    const glm::dvec2 position = random.point({x * list.width, y * list.height}, 8);
    return oracle::unproject(list, position, random.between(1, 6));
  };
  oracle::Triangle triangle{{corner(-0.1, 1), corner(1.1, 0.9), corner(0.5, -0.2)}};
  if (is_clipped) triangle.corners = {vec3(0.3f, -1.5f, 2), vec3(3, 1, -3 - random.unit()), vec3(-4, 2, -3)};
  return triangle;
}

TEST_CASE("attributes are those of the point that the ray through the pixel's centre meets") {
  const int samples = GENERATE(1, 4);
  const Lens lens = GENERATE(Lens::orthographic, Lens::perspective);
  const bool is_clipped = GENERATE(false, true);
  Random random(1);
  for (const std::string effect :
       {"show_position", "show_normal", "show_uv", "show_uv2", "show_color", "show_frag_coord"}) {
    CAPTURE(samples, lens, is_clipped, effect);
    DrawList list = empty_frame(75, 66, samples, lens);
    list.view.height = 5;
    const oracle::Triangle triangle = slanted_triangle(list, is_clipped, random);
    MeshData mesh{.positions = {triangle.corners.begin(), triangle.corners.end()}, .indices = {0, 1, 2}};
    for (int corner = 0; corner < 3; ++corner) {
      mesh.normals.push_back(normalize(vec3{random.unit(), random.unit(), 1}));
      mesh.uvs.push_back(vec2{random.unit(), random.unit()});
      mesh.uvs2.push_back(vec2{random.unit(), random.unit()});
      mesh.colors.push_back(random.color());
    }
    add_material(list, {}, effect);
    add_mesh(list, mesh);

    const auto expected = [&](int x, int y) -> std::optional<glm::dvec4> {
      const glm::dvec2 centre(x + 0.5, y + 0.5);
      if (oracle::side_of(list, triangle, centre, 0.5) != oracle::Side::inside) return {};
      const oracle::Hit hit = oracle::cast_ray(list, triangle, centre);
      if (effect == "show_position") return shown(interpolated(mesh.positions, hit.barycentric));
      if (effect == "show_normal") return shown(glm::normalize(interpolated(mesh.normals, hit.barycentric)));
      if (effect == "show_uv") return shown(interpolated(mesh.uvs, hit.barycentric));
      if (effect == "show_uv2") return shown(interpolated(mesh.uvs2, hit.barycentric));
      if (effect == "show_color") return shown(interpolated(mesh.colors, hit.barycentric));
      return shown({centre.x, list.height - centre.y, hit.distance});
    };
    require_pixels(render(list), expected, 1, 0.2);
  }
}

TEST_CASE("derivatives are those of the fragment's own triangle, however small that is") {
  // Each pixel has a quad of its own, over which u and v grow at their own rates.
  constexpr int side = 21;
  DrawList list = empty_frame(side, side, GENERATE(1, 4));
  Random random(2);
  Grid<vec2> rates(side, side);
  add_material(list, {}, "show_derivatives");
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const auto at = [&](int right, int down) { return oracle::unproject(list, {x + right, y + down}, 1); };
      rates.at(x, y) = vec2{random.unit(), random.unit()};
      add_mesh(list, quad({at(0, 1), at(1, 1), at(1, 0), at(0, 0)}, {0, 0}, rates.at(x, y)));
    }
  }
  require_pixels(render(list), [&](int x, int y) { return shown({rates.at(x, y).x, rates.at(x, y).y, 0}); });
}

TEST_CASE("a cube shows its outer faces with outward normals, mirrored or not") {
  const glm::dvec3 scale = GENERATE(glm::dvec3(-1, 1, 1), glm::dvec3(-1, -1, 1), glm::dvec3(-1, -1, -1));
  const bool flat = GENERATE(false, true);
  CAPTURE(scale.x, scale.y, scale.z, flat);
  const std::shared_ptr<const Mesh> cube = make_shape(Shape::cube);
  const glm::dmat4 turn = glm::rotate(glm::rotate(glm::dmat4(1), 0.5, {1, 0, 0}), -0.6, {0, 1, 0});
  const auto draw = [&](const glm::dvec3& by) {
    DrawList list = empty_frame(40, 40, 1, Lens::perspective);
    add_material(list, {.flat = flat}, "show_normal");
    list.draws.push_back(
        {.mesh = cube.get(), .to_world = glm::translate(glm::dmat4(1), {0, 0, -1.6}) * glm::scale(turn, by)});
    return render(list);
  };
  const Image plain = draw({1, 1, 1}), mirrored = draw(scale);
  require_pixels(mirrored, [&](int x, int y) { return decoded(plain.at(x, y)); });
  const auto front_face = [&](int x, int y) {
    return x == 15 && y == 23 ? std::optional(shown(turn[2])) : std::nullopt;
  };
  require_pixels(mirrored, front_face, 1, 0);
}

TEST_CASE("normals stay perpendicular under an uneven scale") {
  DrawList list = empty_frame(8, 8, 1);
  MeshData slope = quad({vec3(-9, -9, 9), {9, -9, -9}, {9, 9, -9}, {-9, 9, 9}});
  slope.normals.assign(4, normalize(vec3(1, 0, 1)));
  add_material(list, {}, "show_normal");
  add_mesh(list, slope, glm::scale(glm::translate(glm::dmat4(1), {0, 0, -20}), {3, 1, 1}));
  require_pixels(render(list), [](int, int) { return shown(glm::normalize(glm::dvec3(1, 0, 3))); });
}

TEST_CASE("a linear colour of 0.5 is stored as 188, as a surface and as the background") {
  DrawList list = empty_frame(3, 3, GENERATE(1, 4));
  const Image grey(3, 3, {188, 188, 188, 255});
  add_material(list, {.color = {0.5f, 0.5f, 0.5f}});
  add_mesh(list, full_frame_quad(list, 1));
  CHECK(render(list) == grey);
  list.draws.clear();
  list.background = {0.5f, 0.5f, 0.5f};
  CHECK(render(list) == grey);
}

TEST_CASE("a white triangle on a transparent background fades in alpha alone") {
  DrawList list = empty_frame(32, 32, 4);
  add_triangles(list, {{{vec3(-14, -11, -1), vec3(13, -6, -1), vec3(2, 15, -1)}}});
  std::set<int> alphas;
  for (const Rgba8 pixel : render(list).pixels) {
    alphas.insert(pixel.a);
    if (pixel.a > 0) REQUIRE(pixel == Rgba8{255, 255, 255, pixel.a});
  }
  CHECK(alphas == std::set{0, 64, 128, 191, 255});
}

TEST_CASE("a fragment that its effect discards hides nothing") {
  DrawList list = empty_frame(70, 20, GENERATE(1, 4));
  const bool is_drawn_first = GENERATE(false, true);
  for (const bool is_front : {is_drawn_first, !is_drawn_first}) {
    add_material(list, {.color = {1, 0, 0}}, is_front ? "every_third_column" : "unlit");
    add_mesh(list, full_frame_quad(list, is_front ? 1 : 2));
  }
  require_pixels(
      render(list), [](int x, int) { return x % 3 == 0 ? glm::dvec4(1) : glm::dvec4(1, 0, 0, 1); }, 0);
}

TEST_CASE("close surfaces do not fight, at any scale and distance from the origin") {
  const double scale = GENERATE(1e-4, 1.0, 1e5);
  const double offset = GENERATE(0.0, 1e7);
  CAPTURE(scale, offset);
  DrawList list = empty_frame(48, 48, 4, Lens::perspective);
  list.view.camera_to_world = glm::translate(glm::dmat4(1), glm::dvec3(offset * scale));
  const glm::dmat4 to_world = glm::scale(list.view.camera_to_world, glm::dvec3(scale));
  for (const float push : {1.0f, 1.0001f}) {
    add_material(list, {.color = push == 1 ? Color(0, 1, 0) : Color(1, 0, 0)});
    add_mesh(list,
             quad({vec3(-9, -9, -2) * push, vec3(9, -9, -3) * push, vec3(9, 9, -4) * push,
                   vec3(-9, 9, -3) * push}),
             to_world);
  }
  require_pixels(
      render(list), [](int, int) { return glm::dvec4(0, 1, 0, 1); }, 0);
}

TEST_CASE("hidden opaque surfaces are not shaded") {
  DrawList list = empty_frame(128, 128, 1);
  add_material(list, {}, "show_position");
  for (const int distance : {5, 4, 3, 2, 1}) add_mesh(list, full_frame_quad(list, distance));
  Renderer renderer;
  renderer.render(list);
  CHECK(renderer.stats().triangles == 10);
  CHECK(renderer.stats().fragments >= 128 * 128);
  CHECK(renderer.stats().fragments < 128 * 128 * 5 / 4);
}

}  // namespace
}  // namespace kiln::test
