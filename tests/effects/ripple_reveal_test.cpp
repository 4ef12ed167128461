#include "tests/effects/stage.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

const std::string ripple = "effect = 'ripple'; texture = 'slopes.png'; filter = 'linear'; ";
const std::string reveal = "effect = 'reveal'; color = '#f00'; ";

// A hundredth of the gradient of the height field, by differences,
// so that it shares no algebra with the effect.
struct Rings {
  dvec3 center{0};
  double count = 3, speed = 1, strength = 0.75, time = 0;

  double height(dvec2 p) const {
    const double r = glm::distance(dvec3(p, 0), center);
    return strength / count * (0.25 + 0.75 * std::cos(2 * pi * (1 - count * r + speed * time)));
  }
  dvec2 q(dvec2 p) const {
    const dvec2 dx(1e-6, 0), dy(0, 1e-6);
    return 0.01 * dvec2(height(p + dx) - height(p - dx), height(p + dy) - height(p - dy)) / 2e-6;
  }
};

dvec3 bent(dvec2 uv, dvec2 q) { return sample(slopes(), uv - q / std::sqrt(1 + glm::dot(q, q))); }

int ripple_error(const Stage& stage, const std::function<dvec2(dvec2)>& q) {
  return difference(draw(stage), [&](dvec2 p) { return bent((p + 1.0) / 2.0, q(p)); });
}

// The reveal of a red quad, over black.
int reveal_error(const Stage& stage, dvec3 center, double radius, double width, dvec3 hidden = dvec3(0)) {
  return difference(draw(stage), [&](dvec2 p) {
    const double d = glm::distance(dvec3(p, 0), center);
    return d < radius ? dvec3(1, 0, 0) : d < radius + width ? dvec3(1, 1, 0) : hidden;
  });
}

}  // namespace

TEST_CASE("ripple follows its formula at any resolution") {
  const std::pair<std::string, Rings> cases[] = {
      {"", {}},
      {"", {.time = 0.3}},
      {"center = [0.3, -0.2, 0.4]; count = 1.5; speed = 2.5; strength = 2",
       {{0.3, -0.2, 0.4}, 1.5, 2.5, 2, 1.1}},
      {"strength = 20", {.strength = 20, .time = -0.4}},
      {"", {.time = 4096.25}}};
  for (const auto& one : cases) {
    // An odd size puts a pixel where r is 0.
    for (const int size : {33, 96}) {
      CAPTURE(one.first, size);
      CHECK(ripple_error({.material = ripple + one.first, .time = one.second.time, .size = size},
                         [&](dvec2 p) { return one.second.q(p); }) <= 1);
    }
  }
}

TEST_CASE("ripple bends along u and v on a turned or mirrored painting") {
  const Image turned = draw({ripple, "shape = 'quad'; scale = 2; rotation = [0, 0, 90]"});
  CHECK(difference(turned, [](dvec2 p) {
          return bent((dvec2(p.y, -p.x) + 1.0) / 2.0, Rings{}.q({p.y, -p.x}));
        }) <= 1);
  const Image mirrored = draw({ripple, "shape = 'quad'; scale = [-2, 2, 1]"});
  CHECK(difference(mirrored, [](dvec2 p) {
          return bent((dvec2(-p.x, p.y) + 1.0) / 2.0, Rings{}.q({-p.x, p.y}));
        }) <= 1);
}

TEST_CASE("hits replace the standing ripple, fade to nothing and add up") {
  const std::string hits =
      ripple +
      "hits = [{ time = 1, center = [-0.5, 0, 0] }, { time = 9 }, { time = 0.5, center = [0.4, 0.3, 0] }]";
  for (const double time : {0.25, 2.5, 5.0})
    CHECK(difference(draw({.material = hits, .time = time}), slopes()) == 0);
  CHECK(ripple_error({.material = hits, .time = 0.5}, [](dvec2 p) {
          return Rings{.center = {0.4, 0.3, 0}, .time = 0.5}.q(p);
        }) <= 1);
  CHECK(ripple_error({.material = hits + "; fade = 2", .time = 1.3}, [](dvec2 p) {
          return 0.6 * Rings{.center = {0.4, 0.3, 0}, .time = 1.3}.q(p) +
                 0.85 * Rings{.center = {-0.5, 0, 0}, .time = 1.3}.q(p);
        }) <= 1);
}

TEST_CASE("a hit can be given as a pixel") {
  const dvec3 under_pixel(48.5 / 32 - 1, 1 - 8.5 / 32, 0);
  CHECK(ripple_error({ripple + "hits = [{ time = 0, pixel = [48, 8] }]"},
                     [&](dvec2 p) { return Rings{under_pixel}.q(p); }) <= 1);
}

TEST_CASE("a wavefront and a falloff confine the rings") {
  CHECK(ripple_error({.material = ripple + "hits = [{ time = 1 }]; wavefront = 2", .time = 1.3}, [](dvec2 p) {
          return 0.8 * Rings{.time = 1.3}.q(p) * saturate((0.6 - glm::length(p)) * 3);
        }) <= 1);
  CHECK(ripple_error({ripple + "falloff = 0.8"},
                     [](dvec2 p) { return Rings{}.q(p) * saturate(1 - glm::length(p) / 0.8); }) <= 1);
}

TEST_CASE("water is a ripple on a floor that lets the bottom show") {
  const Image water =
      draw({.material = ripple + "alpha = 'blend'; color = [1, 1, 1, 0.75]; strength = 0.2; speed = 3",
            .object = "shape = 'plane'; scale = 2",
            .more = "[materials.bed]; effect = 'unlit'; color = '#00f'; [[objects]]; shape = 'plane'; scale "
                    "= 2; position = [0, -1, 0]; material = 'bed'",
            .camera = "position = [0, 5, 0]; height = 2",
            .time = 0.1});
  CHECK(difference(water, [](dvec2 p) {
          return 0.75 * bent((p + 1.0) / 2.0, Rings{.speed = 3, .strength = 0.2, .time = 0.1}.q(p)) +
                 dvec3(0, 0, 0.25);
        }) <= 1);
}

TEST_CASE("shine lightens the slopes that face the upper left") {
  const Image image = draw({"effect = 'ripple'; color = [0.4, 0.4, 0.4]; shine = 0.5"});
  CHECK(difference(image, [](dvec2 p) {
          return dvec3(0.4 * (1 + 10 * glm::dot(-Rings{}.q(p), dvec2(-0.6, 0.8))));
        }) <= 1);
}

TEST_CASE("rain falls everywhere, repeats, and shows no seams") {
  const auto rain = [](const std::string& keys, double time) {
    return draw(
        {.material =
             "effect = 'ripple'; color = [0.4, 0.4, 0.4]; shine = 1; rain = { radius = 0.3, period = 2" +
             keys + " }",
         .time = time,
         .size = 192});
  };
  const Image image = rain("", 0.25);
  CHECK(difference(image, rain("", 2.25)) == 0);
  CHECK(difference(image, rain("", 1.25)) > 10);
  CHECK(difference(image, rain(", seed = 1", 0.25)) > 10);
  CHECK(difference(rain("", 1.9999), rain("", 2.0001)) <= 1);
  const Rgba8 calm = rain(", layers = 0", 0).at(0, 0);
  CHECK(count(image, calm) < 0.8 * 192 * 192);

  // Rings stay inside their squares, whose sides in the first layer include the two axes.
  const Image one_layer = rain(", layers = 1", 0.25);
  CHECK(count(one_layer, calm) < 192 * 192);
  for (int i = 0; i < 192; ++i)
    CHECK((std::abs(one_layer.at(96, i).r - calm.r) <= 1 && std::abs(one_layer.at(i, 96).r - calm.r) <= 1));
}

TEST_CASE("normal_from_height agrees with the ripple's closed form") {
  const std::string keys = "; texture = 'slopes.png'; filter = 'linear'; count = 1; strength = 2";
  for (const char* object :
       {"shape = 'quad'; scale = 2", "shape = 'quad'; scale = [-5, 4, 1]; rotation = [20, 30, 40]"}) {
    const auto with = [&](const std::string& effect) {
      return draw({.material = "effect = " + effect + keys, .object = object, .time = 0.5, .size = 256});
    };
    const Image closed_form = with("'ripple'");
    CHECK(difference(closed_form, with("'bump_ripple'")) <= 2);
    CHECK(difference(closed_form,
                     draw({.material = ripple + "strength = 0", .object = object, .size = 256})) > 15);
  }
}

TEST_CASE("reveal measures each fragment's distance in three dimensions") {
  CHECK(reveal_error({reveal + "center = [0.2, 0.1, 0.4]; radius = 0.7; outline_width = 0.2"},
                     {0.2, 0.1, 0.4}, 0.7, 0.2) == 0);
  // The defaults, on a large quad.
  CHECK(reveal_error({reveal, "shape = 'quad'; scale = 40", "", "position = [0, 0, 5]; height = 40"},
                     dvec3(0), 0.5, 0.15) == 0);
  const Image textured = draw({"effect = 'reveal'; texture = 'slopes.png'"});
  CHECK(difference(textured, slopes()) == 0);
  // The outline alone reaches the quad, or nothing does.
  CHECK(reveal_error({reveal + "center = [1.6, 0, 0]; radius = 0.5; outline_width = 0.3"}, {1.6, 0, 0}, 0.5,
                     0.3) == 0);
  // Only its wobble brings it within reach.
  const std::string swaying =
      "center = [0, 0, -0.5]; radius = 0.4; outline_width = 0; wobble = 0.4; wobble_size = 1e6";
  CHECK(pixel_at(draw({reveal + swaying}), 0, 0) == red);
  CHECK(count(draw({reveal + "center = [0, 0, -14]"}), black) == 64 * 64);
}

TEST_CASE("reveal can follow a player") {
  const Stage stage{
      .material = reveal + "center = { follow = 'player' }; radius = 0.4; outline_width = 0.1",
      .more = "[[objects]]; name = 'player'; position = { keys = [[0, [0, 0, 0]], [2, [1, 0, 0]]] }",
      .time = 1};
  CHECK(reveal_error(stage, {0.5, 0, 0}, 0.4, 0.1) == 0);
}

TEST_CASE("what reveal hides does not hide what is behind it") {
  for (const std::string own : {"", "alpha = 'opaque'", "alpha = 'cutout'"}) {
    for (const std::string behind : {"'opaque'", "'blend'"}) {
      Stage stage{
          .material = reveal + "radius = 0.4; outline_width = 0.1; " + own,
          .more = "[materials.wall]; effect = 'unlit'; color = '#00f'; alpha = " + behind +
                  "; [[objects]]; shape = 'quad'; scale = 2; position = [0, 0, -1]; material = 'wall'"};
      CHECK(reveal_error(stage, dvec3(0), 0.4, 0.1, {0, 0, 1}) == 0);
      stage.material += "; hidden_color = [0.5, 0.5, 0.5, 0.25]";
      CHECK(reveal_error(stage, dvec3(0), 0.4, 0.1, {0.125, 0.125, 0.875}) <= 1);
    }
  }
}

TEST_CASE("reveal keeps a surface's own translucency") {
  CHECK(pixel_at(draw({"effect = 'reveal'; color = [1, 0, 0, 0.5]"}), 0, 0).r == 188);
  const std::string triangle =
      "positions = [[-1, -1, 0], [1, -1, 0], [0, 1, 0]]; colors = [[1, 0, 0, 0.5], [1, 0, 0, 0.5], [1, 0, 0, "
      "0.5]]";
  CHECK(pixel_at(draw({"effect = 'reveal'", triangle}), 0, 0).r == 188);
}

TEST_CASE("a berry restores the circle, which shrinks with its outline") {
  const std::string berries = reveal + "radius = 0.8; outline_width = 0.2; berries = [6, 1]";
  const std::pair<double, double> sizes[] = {{0.5, 0}, {1, 1},    {3.5, 0.75}, {5.9, 0.51},
                                             {6, 1},   {15, 0.1}, {16, 0},     {30, 0}};
  for (const auto& one : sizes) {
    CAPTURE(one.first);
    CHECK(reveal_error({.material = berries, .time = one.first, .size = 63}, dvec3(0), 0.8 * one.second,
                       0.2 * one.second) == 0);
  }
  CHECK(reveal_error({.material = berries + "; duration = 2", .time = 2}, dvec3(0), 0.4, 0.1) == 0);
  CHECK(count(draw({.material = berries + "; softness = 0.3", .time = 16, .size = 63}), black) == 63 * 63);
}

TEST_CASE("a soft edge fades without a dark fringe") {
  const Image image =
      draw({.material = reveal + "radius = 0.5; outline_width = 0.3; softness = 0.2",
            .more = "[materials.wall]; effect = 'unlit'; [[objects]]; shape = 'screen'; material = 'wall'"});
  CHECK(difference(image, [](dvec2 p) {
          // Red, then yellow, then the white wall: red stays full all the way.
          return dvec3(1, glm::smoothstep(0.4, 0.6, glm::length(p)),
                       glm::smoothstep(0.7, 0.9, glm::length(p)));
        }) <= 1);
}
