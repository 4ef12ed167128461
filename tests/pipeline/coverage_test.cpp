// Which samples a triangle covers, and which of several triangles is seen.
#include <glm/ext/matrix_transform.hpp>

#include "tests/pipeline/fixture.hpp"
#include "tests/support/catch.hpp"

namespace kiln::test {
namespace {

using oracle::Triangle;
using Corners = std::array<glm::dvec2, 3>;

// More than one tile each way, and no multiple of any block size.
constexpr int width = 83, height = 70;
const glm::dvec2 centre(width / 2.0, height / 2.0);

// Clipping makes new vertices, which are rounded and snapped, so an edge may move by this much of a pixel.
constexpr double clipping_margin = 1.0 / 64;

Corners corners_around(Random& random, glm::dvec2 middle, double reach, double step = 1.0 / 256) {
  return {random.point(middle, reach, step), random.point(middle, reach, step),
          random.point(middle, reach, step)};
}

struct Kind {
  const char* name;
  int count;
  Corners (*make)(Random&);
  // Perspective rounds, which could carry a vertex that is far out or half-way to the next 256th of a pixel.
  bool needs_exact_projection = false;
};

const Kind kinds[] = {
    {"large", 8, [](Random& r) { return corners_around(r, centre, 90); }},
    {"small", 30, [](Random& r) { return corners_around(r, r.point(centre, 45), 9); }},
    {"about a pixel", 40, [](Random& r) { return corners_around(r, r.point(centre, 40), 1.5); }},
    {"corners on samples", 20, [](Random& r) { return corners_around(r, r.point(centre, 40), 6, 1.0 / 8); }},
    {"edges through pixel centres", 20,
     [](Random& r) { return corners_around(r, r.point(centre, 40), 6, 0.5); }},
    {"level and upright edges", 40,
     [](Random& r) {
       const Corners c = corners_around(r, r.point(centre, 40), 6, r.below(2) ? 0.5 : 1.0 / 8);
       return Corners{c[0], c[1], {c[0].x, c[1].y}};
     }},
    {"slivers", 20,
     [](Random& r) {
       const Corners c = corners_around(r, centre, 70);
       return Corners{c[0], c[1], r.point((c[0] + c[1]) / 2.0, 0.3)};
     }},
    {"degenerate", 20,
     [](Random& r) {
       const Corners c = corners_around(r, centre, 40, 0.5);
       return Corners{c[0], c[1], c[0] + (c[1] - c[0]) * (0.5 * r.below(4))};
     }},
    {"out to the guard band", 6, [](Random& r) { return corners_around(r, centre, 16380); }, true},
    {"long edges through the image", 6,
     [](Random& r) {
       const glm::dvec2 through = r.point(centre, 30, 0.5), half = r.point({0, 0}, 16000, 128);
       return Corners{through - half, through + half, r.point(centre, 16000)};
     },
     true},
    {"half-way between 256ths", 30,
     [](Random& r) {
       Corners c = corners_around(r, r.point(centre, 35), 3, 1.0 / 8);
       for (glm::dvec2& corner : c) corner += r.point({0, 0}, 3.0 / 512, 1.0 / 512);
       return c;
     },
     true},
};

Triangle at_distances(const DrawList& list, const Corners& corners, const glm::dvec3& distances) {
  Triangle triangle;
  for (int i = 0; i < 3; ++i) triangle.corners[i] = oracle::unproject(list, corners[i], distances[i]);
  return triangle;
}

std::vector<Triangle> random_triangles(const DrawList& list, const Kind& kind, Random& random) {
  std::vector<Triangle> triangles;
  for (int i = 0; i < kind.count; ++i) {
    const glm::dvec3 distances{random.between(1, 9), random.between(1, 9), random.between(1, 9)};
    Triangle& triangle = triangles.emplace_back(at_distances(list, kind.make(random), distances));
    triangle.color = random.color();
    triangle.cull = std::array{Cull::none, Cull::none, Cull::back, Cull::front}[random.below(4)];
  }
  return triangles;
}

void require_oracle_pixels(DrawList list, const std::vector<Triangle>& triangles) {
  add_triangles(list, triangles);
  require_pixels(render(list), [&](int x, int y) { return oracle::pixel_color(list, triangles, x, y); });
}

// A grid of cells that fills the frame, with its inner vertices moved about and each cell cut at random.
MeshData jittered_grid(const DrawList& list, int cells, double overhang, double step, Random& random) {
  MeshData mesh;
  const glm::dvec2 cell = (glm::dvec2(list.width, list.height) + 2 * overhang) / static_cast<double>(cells);
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const bool is_inner = row % cells != 0 && column % cells != 0;
      const glm::dvec2 regular = glm::dvec2(column, row) * cell - overhang;
      const glm::dvec2 position = is_inner ? random.point(regular, 0.15 * cell.y, step) : regular;
      mesh.positions.push_back(oracle::unproject(list, position, random.between(1, 9)));
      if (row == cells || column == cells) continue;
      const std::uint32_t a = row * (cells + 1) + column, b = a + 1, c = a + cells + 1, d = c + 1;
      const auto cut = random.below(2) ? std::array{a, c, d, a, d, b} : std::array{a, c, b, b, c, d};
      mesh.indices.insert(mesh.indices.end(), cut.begin(), cut.end());
    }
  }
  return mesh;
}

TEST_CASE("random triangles give the oracle's pixels") {
  const int samples = GENERATE(1, 4);
  const Lens lens = GENERATE(Lens::orthographic, Lens::perspective);
  const unsigned seed = GENERATE(1, 2);
  Random random(seed);
  for (const Kind& kind : kinds) {
    if (kind.needs_exact_projection && lens == Lens::perspective) continue;
    CAPTURE(samples, lens, seed, kind.name);
    const DrawList list = empty_frame(width, height, samples, lens);
    require_oracle_pixels(list, random_triangles(list, kind, random));
  }
}

TEST_CASE("of two surfaces in one plane the later is seen, from any angle") {
  const int samples = GENERATE(1, 4);
  const Lens lens = GENERATE(Lens::orthographic, Lens::perspective);
  Random random(9);
  for (int round = 0; round < 30; ++round) {
    CAPTURE(samples, lens, round);
    const double size = lens == Lens::orthographic ? 20 : 1;
    const glm::dvec3 axis =
        round % 3 == 0 ? glm::dvec3(1, 0, 0) : glm::dvec3(random.unit(), random.unit(), 0.3);
    const glm::dmat4 ahead = glm::translate(glm::dmat4(1), {0, 0, -3 * size});
    const glm::dmat4 plane =
        glm::scale(glm::rotate(ahead, random.between(-1.2, 1.2), axis), glm::dvec3(size));
    const auto add_square = [&](DrawList& list, const Color& color, double half, double shift) {
      add_material(list, {.color = color});
      add_mesh(list, quad({{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}}),
               glm::scale(glm::translate(plane, {shift, 0, 0}), glm::dvec3(half)));
    };

    // A red floor under a green rug takes none of the rug's green, even where it runs behind the camera.
    DrawList alone = empty_frame(width, height, samples, lens);
    alone.background = {0, 0, 0, 1};
    DrawList on_floor = alone;
    add_square(on_floor, {1, 0, 0}, round % 2 == 0 ? 2 : 300, 0);
    for (DrawList* list : {&alone, &on_floor}) add_square(*list, {0, 1, 0}, 0.7, 0.13);
    const Image expected = render(alone), image = render(on_floor);
    const auto same_green = [](Rgba8 a, Rgba8 b) { return a.g == b.g; };
    REQUIRE(expected.at(width / 2, height / 2).g == 255);
    REQUIRE(std::equal(image.pixels.begin(), image.pixels.end(), expected.pixels.begin(), same_green));
  }
}

TEST_CASE("the depth and id targets have the oracle's nearest triangle at each centre") {
  const Lens lens = GENERATE(Lens::orthographic, Lens::perspective);
  const Target beside = GENERATE(Target::none, Target::color);
  Random random(4);
  int covered = 0;
  for (const Kind& kind : kinds) {
    if (kind.needs_exact_projection && lens == Lens::perspective) continue;
    CAPTURE(lens, kind.name);
    DrawList list = empty_frame(width, height, 4, lens);
    const std::vector<Triangle> triangles = random_triangles(list, kind, random);
    add_triangles(list, triangles);
    int compared = 0;
    const Targets map = render(list, Target::depth | Target::id | beside);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const auto fragments = oracle::fragments_at(list, triangles, {x + 0.5, y + 0.5});
        if (!oracle::is_order_certain(triangles, fragments)) continue;
        ++compared;
        covered += !fragments.empty();
        const double distance = map.depth.at(x, y);
        const double depth = lens == Lens::orthographic ? -distance : 1 / distance;
        const bool is_right = fragments.empty()
                                  ? map.id.at(x, y) == 0 && std::isinf(distance)
                                  : map.id.at(x, y) == fragments.back().triangle + 1 &&
                                        std::abs(depth - fragments.back().depth) <= fragments.back().error;
        if (!is_right) FAIL("pixel " << x << ',' << y << " has id " << map.id.at(x, y) << " at " << distance);
      }
    }
    CHECK(compared >= 0.9 * width * height);
  }
  CHECK(covered >= width * height / 2);
}

TEST_CASE("blended triangles that intersect are composited in each sample's own depth order") {
  const int samples = GENERATE(1, 4);
  const Lens lens = GENERATE(Lens::orthographic, Lens::perspective);
  const float background_alpha = GENERATE(0.0f, 0.5f, 1.0f);
  CAPTURE(samples, lens, background_alpha);
  Random random(5 + static_cast<unsigned>(10 * background_alpha));
  DrawList list = empty_frame(width, height, samples, lens);
  list.background = random.color(background_alpha);
  std::vector<Triangle> triangles;
  for (const Kind& kind : {kinds[0], kinds[0], kinds[1]}) {
    for (Triangle triangle : random_triangles(list, kind, random)) {
      if (random.below(5) > 0) triangle.color.w = static_cast<float>(random.between(0.2, 0.8));
      triangles.push_back(triangle);
    }
  }
  require_oracle_pixels(list, triangles);
}

TEST_CASE("of triangles at the same depth the later is seen, whether opaque or blended") {
  const int samples = GENERATE(1, 4);
  const Lens lens = GENERATE(Lens::orthographic, Lens::perspective);
  CAPTURE(samples, lens);
  Random random(6);
  const DrawList list = empty_frame(width, height, samples, lens);
  const std::vector<Triangle> shapes = random_triangles(list, kinds[1], random);
  std::vector<Triangle> triangles;
  for (int copy = 0; copy < 3; ++copy) {
    for (const Triangle& shape : shapes)
      triangles.push_back({shape.corners, random.color(random.below(2) ? 1 : 0.5f)});
  }
  require_oracle_pixels(list, triangles);
}

TEST_CASE("a square whose edges run through pixel centres has its top and left edges only") {
  DrawList list = empty_frame(8, 8, 1);
  const auto at = [&](double x, double y) { return oracle::unproject(list, {x, y}, 1); };
  add_material(list, {});
  add_mesh(list, quad({at(1.5, 5.5), at(4.5, 5.5), at(4.5, 2.5), at(1.5, 2.5)}));
  require_pixels(
      render(list), [](int x, int y) { return glm::dvec4(x >= 1 && x < 4 && y >= 2 && y < 5); }, 0);
}

TEST_CASE("a mesh with shared edges covers every sample exactly once") {
  struct Layout {
    int cells;
    double overhang, step;
  };
  const int samples = GENERATE(1, 4);
  const Lens lens = GENERATE(Lens::orthographic, Lens::perspective);
  Random random(7);
  // Vertices on pixel centres, on samples and anywhere; triangles under a pixel; and past the guard band.
  for (const Layout layout :
       {Layout{9, 0, 0.5}, {20, 0, 0.125}, {5, 30, 1e-6}, {150, 1, 1e-6}, {2, 90, 1e-6}, {3, 1e5, 1}}) {
    for (const Alpha alpha : {Alpha::opaque, Alpha::blend}) {
      CAPTURE(samples, lens, layout.cells, alpha);
      DrawList list = empty_frame(width, height, samples, lens);
      add_material(list, {.color = {1, 1, 1, 0.6f}, .alpha = alpha});
      add_mesh(list, jittered_grid(list, layout.cells, layout.overhang, layout.step, random));
      require_pixels(
          render(list), [&](int, int) { return glm::dvec4(1, 1, 1, alpha == Alpha::blend ? 0.6 : 1); }, 0);
    }
  }
}

TEST_CASE("a closed mesh around the camera covers every sample exactly once, however it is clipped") {
  const int samples = GENERATE(1, 4);
  const double near = GENERATE(0.0, 0.01);
  Random random(8);
  for (int turn = 0; turn < 40; ++turn) {
    CAPTURE(samples, near, turn);
    DrawList list = empty_frame(width, height, samples, Lens::perspective);
    list.view.near = near;
    list.view.fov = turn % 2 ? 150 : 40;
    const glm::dvec3 axis{random.between(-1, 1), random.between(-1, 1), 0.5};
    add_material(list, {.color = {1, 1, 1, 0.6f}, .alpha = Alpha::blend, .cull = Cull::front});
    add_mesh(list,
             {.positions = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}},
              .indices = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}},
             glm::rotate(glm::dmat4(1), random.between(0, 7), axis));
    require_pixels(
        render(list), [](int, int) { return glm::dvec4(1, 1, 1, 0.6); }, 0);
  }
}

TEST_CASE("clipped triangles cover the samples whose rays meet them") {
  const int samples = GENERATE(1, 4);
  const Lens lens = GENERATE(Lens::orthographic, Lens::perspective);
  Random random(9);
  int partly_covered = 0;
  for (int run = 0; run < 48; ++run) {
    CAPTURE(samples, lens, run);
    DrawList list = empty_frame(37, 30, samples, lens);
    if (run % 2) list.view.near = 1.5;
    if (run % 3 == 0) list.view.far = 4;
    Triangle triangle;
    const double reach = lens == Lens::orthographic ? 40 : 4;
    for (vec3& corner : triangle.corners) {
      corner = to_float(
          glm::dvec3{random.between(-reach, reach), random.between(-reach, reach), random.between(-8, 3)});
    }
    if (run % 4 >= 2) triangle.corners[0] *= vec3(3000, 3000, 1);
    add_triangles(list, {triangle});

    int inside_frame = 0;
    const auto coverage = [&](int x, int y) -> std::optional<glm::dvec4> {
      int inside = 0;
      for (const glm::dvec2 sample : oracle::sample_positions(list, x, y)) {
        const oracle::Side side = oracle::side_of(list, triangle, sample, clipping_margin);
        if (side == oracle::Side::too_close_to_tell) return {};
        inside += side == oracle::Side::inside;
      }
      inside_frame += inside;
      return glm::dvec4(1, 1, 1, static_cast<double>(inside) / samples);
    };
    require_pixels(render(list), coverage);
    partly_covered += inside_frame > 0 && inside_frame < list.width * list.height * samples;
  }
  CHECK(partly_covered >= 24);
}

TEST_CASE("the surface map gives distances along the view axis") {
  DrawList list = empty_frame(16, 16, 1, GENERATE(Lens::orthographic, Lens::perspective));
  const float distance = GENERATE(1.0f, 2.0f);
  add_material(list, {});
  add_mesh(list, full_frame_quad(list, distance));
  CHECK(render(list, Target::depth).depth == Grid<float>(16, 16, distance));
}

}  // namespace
}  // namespace kiln::test
