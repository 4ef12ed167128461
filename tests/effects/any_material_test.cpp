// Outlines, blob shadows and vertex tricks, which work with every effect.
#include "tests/effects/stage.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

const std::string outlined = "effect = 'unlit'; next_pass = 'ink'; ";
const std::string ink = "[materials.ink]; effect = 'outline'; width = 4; color = '#f00'";

// The red pixels in the middle row and the middle column, which cross an outline four times.
double line_width(const Image& image) {
  int found = 0;
  for (int i = 0; i < image.width; ++i)
    found += (image.at(i, image.height / 2) == red) + (image.at(image.width / 2, i) == red);
  return found / 4.0;
}

bool white_touches_black(const Image& image) {
  const auto clash = [](Rgba8 a, Rgba8 b) {
    return (a == white && b == black) || (a == black && b == white);
  };
  for (int y = 1; y < image.height; ++y) {
    for (int x = 1; x < image.width; ++x) {
      if (clash(image.at(x, y), image.at(x - 1, y)) || clash(image.at(x, y), image.at(x, y - 1))) return true;
    }
  }
  return false;
}

}  // namespace

TEST_CASE("an outline has the same width at any distance, scale and resolution") {
  for (const char* camera : {"position = [0, 0, 2]", "position = [0, 0, 7]", "position = [0, 0, 3]; fov = 90",
                             "position = [0, 0, 5]; height = 2"}) {
    for (const char* object : {"shape = 'sphere'", "shape = 'sphere'; scale = [-1.2, 0.6, 1]"}) {
      for (const int size : {64, 160}) {
        CAPTURE(camera, object, size);
        CHECK(line_width(draw(
                  {.material = outlined, .object = object, .more = ink, .camera = camera, .size = size})) ==
              Approx(4).margin(0.51));
      }
    }
  }
}

TEST_CASE("an outline closes round sharp edges and covers none of its mesh") {
  const std::string tetrahedron =
      "scale = 0.4; positions = [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]; triangles = [[0, 1, 2], "
      "[0, 3, 1], [0, 2, 3], [1, 3, 2]]";
  for (const std::string& shape :
       {std::string("shape = 'cube'"), std::string("shape = 'cylinder'"), tetrahedron}) {
    for (const std::string keys : {"", "cull = 'none'", "wobble = 0.05; wobble_size = 4"}) {
      CAPTURE(shape, keys);
      const std::string object = shape + "; rotation = [25, 35, 10]";
      const Image image = draw({outlined + keys, object, ink});
      CHECK_FALSE(white_touches_black(image));
      CHECK(count(image, white) == count(draw({"effect = 'unlit'; " + keys, object}), white));
    }
  }
}

TEST_CASE("an outline has its width along sharp edges, round corners and at the rim of an open mesh") {
  const std::string shape = GENERATE("shape = 'cube'", "shape = 'cube'; scale = [-1.2, 0.1, 0.6]",
                                     "shape = 'cylinder'", "shape = 'cone'", "shape = 'quad'");
  const std::string turn = GENERATE("[0, 0, 0]", "[0, 45, 0]", "[25, 35, 10]", "[-65, 5, 40]");
  constexpr int width = 10;
  for (const char* camera : {"position = [0, 0, 5]; height = 2.4", "position = [0.5, 0.3, 3]"}) {
    CAPTURE(shape, turn, camera);
    const std::string object = shape + "; rotation = " + turn;
    const Image image = draw(
        {outlined, object, "[materials.ink]; effect = 'outline'; width = 10; color = '#f00'", camera, 0, 96});
    const Image bare = draw({"effect = 'unlit'", object, "", camera, 0, 96});

    // A pixel is in the line if the mesh is within the width of it. Pixel centres can miss the tip of a
    // corner.
    std::vector<dvec2> edge;
    for (int i = 96; i < 95 * 96; ++i) {
      const auto is_mesh = [&](int step) { return bare.pixels[i + step] == white; };
      if (is_mesh(0) && !(is_mesh(-1) && is_mesh(1) && is_mesh(-96) && is_mesh(96)))
        edge.emplace_back(i % 96, i / 96);
    }
    REQUIRE(edge.size() > 20);
    int wrong = 0;
    for (int i = 0; i < 96 * 96; ++i) {
      const Rgba8 pixel = image.pixels[i];
      const int x = i % 96, y = i / 96;
      double nearest = INFINITY;
      for (const dvec2& point : edge) nearest = std::min(nearest, std::hypot(point.x - x, point.y - y));
      wrong += bare.pixels[i] == white
                   ? pixel != white
                   : (nearest < width - 0.4 && pixel != red) || (nearest > width + 2.5 && pixel != black);
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("an outline does not frame the unseen quad of a cutout") {
  Image dot(8, 8);
  dot.at(4, 4) = white;
  save_picture("dot.png", dot);
  const Image image =
      draw({outlined + std::string("; texture = 'dot.png'; alpha = 'cutout'"), "shape = 'quad'", ink});
  CHECK(count(image, white) > 0);
  CHECK(count(image, red) == 0);
}

TEST_CASE("a blob shadow lies on whatever is beneath its caster") {
  // Seen from above: a floor, a step on its right half, and a roof over the top edge of the view.
  const std::string things =
      "[materials.blob]; effect = 'blob_shadow'; casters = [{ follow = 'player' }, [50, 0, 0]]; radius = "
      "0.9; reach = 4; softness = 0.5; color = [0, 0, 0, 0.8]; "
      "[[objects]]; shape = 'cube'; material = 'it'; position = [1, 0, 0]; scale = 2; "
      "[[objects]]; shape = 'plane'; material = 'it'; position = [0, 4, -1.5]; scale = 2; "
      "[[objects]]; name = 'player'; position = { keys = [[0, [0, 2, 0]], [1, [0, 6, 0]], [2, [0, 9, 0]]] }";
  Stage stage{"effect = 'unlit'; next_pass = 'blob'", "shape = 'plane'; scale = 2", things,
              "position = [0, 20, 0]; height = 2"};
  CHECK(difference(draw(stage), [](dvec2 p) {
          const double by_height = p.y > 0.5 ? 0 : p.x > 0 ? 0.75 : 0.5;
          return dvec3(1 - 0.8 * by_height * (1 - glm::smoothstep(0.45, 0.9, glm::length(p))));
        }) <= 1);
  stage.time = 2;
  CHECK(count(draw(stage), white) == 64 * 64);
  // A wall gets none.
  CHECK(count(draw({"effect = 'unlit'; next_pass = 'blob'", "shape = 'quad'; scale = 2",
                    "[materials.blob]; effect = 'blob_shadow'; casters = [[0, 1, 0]]"}),
              white) == 64 * 64);
}

TEST_CASE("a blob with no casters fills its own mesh") {
  CHECK(difference(draw({"effect = 'blob_shadow'; color = '#fff'"}),
                   [](dvec2 p) { return dvec3(1 - glm::smoothstep(0.4, 1.0, glm::length(p))); }) <= 1);
}

TEST_CASE("snap moves corners to a grid of pixels") {
  for (const char* camera : {"position = [0, 0, 5]; height = 2", "position = [0, 0, 1]; fov = 90"}) {
    // The edges are at −0.36 and 0.56 across and ±0.46 up; the grid is 0.25.
    const Image image = draw(
        {"effect = 'unlit'; snap = 8", "shape = 'quad'; scale = 0.92; position = [0.1, 0, 0]", "", camera});
    CHECK(difference(image, [](dvec2 p) { return dvec3(p.x > -0.25 && p.x < 0.5 && std::abs(p.y) < 0.5); }) ==
          0);
  }
}

TEST_CASE("wobble sways each vertex by its amount, and opens no cracks") {
  // With waves much longer than the quad, it moves as a whole.
  for (const double time : {0.0, 0.125, 0.3}) {
    const dvec2 sway = 0.25 * dvec2(std::sin(2 * pi * 2 * time), std::sin(2 * pi * (2 * time + 1 / 3.0)));
    const Image image =
        draw({.material = "effect = 'unlit'; wobble = 0.25; wobble_size = 1e6; wobble_speed = 2",
              .object = "shape = 'quad'",
              .time = time});
    CHECK(difference(image, [&](dvec2 p) {
            return dvec3(std::abs(p.x - sway.x) < 0.5 && std::abs(p.y - sway.y) < 0.5);
          }) == 0);
  }
  const Image from_inside = draw({.material = "effect = 'unlit'; cull = 'none'; wobble = 0.05; snap = 4",
                                  .object = "shape = 'cube'; scale = 4; segments = 5",
                                  .camera = "position = [0.5, 0.5, 0.5]; fov = 100",
                                  .samples = 4});
  CHECK(count(from_inside, white) == 64 * 64);
}

TEST_CASE("affine texturing runs evenly across the screen") {
  // The top corners are three times as far away, and the four of them fill the view.
  const std::string slanted =
      "positions = [[-1, -1, 0], [1, -1, 0], [3, 3, -2], [-3, 3, -2]]; triangles = [[0, 1, 2], [0, 2, 3]]; "
      "uvs = [[0, 0], [1, 0], [1, 1], [0, 1]]";
  const std::string lit = "effect = 'gradient_lambert'; floor = 1; texture = 'slopes.png'; affine = ";
  const std::string camera = "position = [0, 0, 1]; fov = 90";
  CHECK(difference(draw({lit + "true", slanted, "", camera}), slopes()) <= 1);
  CHECK(difference(draw({lit + "false", slanted, "", camera}), slopes()) > 40);
}
