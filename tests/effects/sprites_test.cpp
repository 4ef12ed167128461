#include <fmt/core.h>

#include "tests/effects/stage.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

const std::string paper = "effect = 'paper_light'; texture = 'disc.png'; filter = 'linear'; ";
const std::string sheet = "texture = 'sheet.png'; cells = [4, 8]; ";
const std::string sprite = "effect = 'directional_sprite'; " + sheet;

// A white disc that the top of its cell cuts off.
const Image& disc() {
  static const Image image = [] {
    Image made(64, 64, {255, 255, 255, 0});
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) made.at(x, y).a = std::hypot(x - 31.5, y - 20.5) < 27 ? 255 : 0;
    }
    save_picture("disc.png", made);
    return made;
  }();
  return image;
}

struct Paper {
  std::string keys;
  std::vector<Lamp> lamps;
  std::string object = "scale = 2";
  dvec3 right{1, 0, 0}, up{0, 1, 0};
  double sun = 0;  // Its colour is [1, 0.5, 0.25].
  dvec3 shadow_color{0.30, 0.30, 0.42};
  double dampener = 12, least = -0.06, most = 0.06, blur = 1, floor = 0.55, offset = 0.65, power = 2,
         tint = 0;

  Image drawn() const {
    disc();
    std::string lights =
        sun > 0
            ? fmt::format("[[lights]]; type = 'directional'; color = [1, 0.5, 0.25]; intensity = {}; ", sun)
            : "";
    for (const Lamp& lamp : lamps) lights += lamp.table();
    return draw({paper + keys, "shape = 'quad'; " + object, lights});
  }

  double blurred_alpha(dvec2 uv) const {
    double sum = 0;
    for (const dvec2 corner : {dvec2(-1, -1), dvec2(1, -1), dvec2(-1, 1), dvec2(1, 1)}) {
      const dvec2 at = uv + corner * blur / 128.0;
      if (glm::clamp(at, 0.0, 1.0) == at) sum += sample(disc(), at).a;
    }
    return sum / 4;
  }

  dvec3 expected(dvec2 p) const {
    const dvec2 uv = 0.5 + dvec2(glm::dot(dvec3(p, 0), right), glm::dot(dvec3(p, 0), up)) / 2.0;
    if (sample(disc(), uv).a < 0.5) return dvec3(0);
    const auto weight = [](const Lamp& lamp) {
      return saturate(2 * lamp.intensity * lamp.attenuation(dvec3(0)));
    };
    const bool any_in_front = std::any_of(lamps.begin(), lamps.end(),
                                          [&](const Lamp& l) { return weight(l) > 0 && l.position.z > 0; });
    dvec3 d(0), c(0);
    double total = 0;
    for (const Lamp& lamp : lamps) {
      if (any_in_front && lamp.position.z <= 0) continue;
      d += weight(lamp) * lamp.direction_from(dvec3(0));
      c += weight(lamp) * lamp.color;
      total += weight(lamp);
    }
    if (total > 0) d /= total;
    if (total > 0) c /= total;
    const dvec2 o = glm::clamp(dvec2(glm::dot(d, right), glm::dot(d, up)) / dampener, least, most);
    const double mask = saturate(total) * saturate(1 - blurred_alpha(uv + o) + saturate(2 * d.z));
    const double g = glm::mix(floor, 1.0, std::pow(saturate(uv.x - 0.5 + offset), power));
    const dvec3 indoor = glm::mix(shadow_color * glm::mix(dvec3(1), c, tint * saturate(total)) * g, c, mask);
    return glm::mix(indoor, sun * dvec3(1, 0.5, 0.25), saturate(sun));
  }
};

const Lamp behind{{1, 1, -1}, {1, 0.8, 0.5}, 4};

// A camera `degrees` round the origin, counted from the front towards −X.
std::string camera_at(double degrees, double height = 0) {
  return fmt::format("position = [{}, {}, {}]", -3 * std::sin(degrees * pi / 180), height,
                     3 * std::cos(degrees * pi / 180));
}

Rgba8 shown(const Stage& stage) { return pixel_at(draw(stage), 0, 0); }

// A cell's white edge is on its left unless it is flipped.
bool is_flipped(const Image& image) {
  REQUIRE((pixel_at(image, -0.7, 0) == white) != (pixel_at(image, 0.7, 0) == white));
  return pixel_at(image, 0.7, 0) == white;
}

}  // namespace

TEST_CASE("without lights paper_light has a lamp behind it, and other effects keep the default ones") {
  disc();
  const Paper lit_from_behind{.lamps = {{{-0.5, 0.7, -0.75}, dvec3(1), 10}}};
  CHECK(difference(draw({.material = paper, .has_default_lights = true}),
                   [&](dvec2 p) { return lit_from_behind.expected(p); }) <= 2);

  const Stage ball{.object = "shape = 'sphere'", .has_default_lights = true};
  Stage with_sprite = ball;
  with_sprite.more = "[materials.paper]; " + paper +
                     "[[objects]]; shape = 'quad'; material = 'paper'; position = [0.8, 0.8, 0]; scale = 0.3";
  CHECK(pixel_at(draw(with_sprite), 0, 0) == pixel_at(draw(ball), 0, 0));
  CHECK(pixel_at(draw(ball), 0, 0).r > pixel_at(draw({.object = ball.object}), 0, 0).r + 50);
}

TEST_CASE("paper_light follows its formula") {
  const Lamp in_front{{-2, 0.5, 0.4}, {0.2, 0.4, 1}, 1.5};
  const Paper cases[] = {
      {},
      {.lamps = {behind}},
      {.lamps = {{{-2, 0.3, -1}, {1, 0, 0}, 0.6, 4}, {{0.2, -2, -1}, {0, 1, 0}, 1, 0, dvec3(0.3, 2, 1.5)}}},
      {.lamps = {behind, in_front}},
      {.lamps = {behind, {{0, 0, 3}, dvec3(1), 9, 2}}},  // Out of range, so it cancels nothing.
      {.lamps = {{{3, 0, -0.1}, dvec3(1), 9}}},          // The shift is clamped.
      {.lamps = {behind}, .sun = 0.4},
      {.lamps = {behind}, .sun = 1.5},
      {.lamps = {behind}, .object = "scale = [-2, 2, 1]", .right = {-1, 0, 0}},
      {.lamps = {behind}, .object = "scale = 2; rotation = [0, 180, 0]", .right = {-1, 0, 0}},
      {.lamps = {behind}, .object = "scale = 2; rotation = [0, 0, 90]", .right = {0, 1, 0}, .up = {-1, 0, 0}},
      {.keys = "ambient_tint = 0.8", .lamps = {in_front}, .tint = 0.8},
      {.keys = "shadow_color = [0.1, 0.2, 0.3]; dampener = 3; min_offset = [-0.1, -0.1]; max_offset = [0.15, "
               "0.15]; blur = 0; "
               "gradient_floor = 0.2; gradient_offset = 0.4; gradient_power = 1.5",
       .lamps = {{{1, -1, -1}, dvec3(1), 4}},
       .shadow_color = {0.1, 0.2, 0.3},
       .dampener = 3,
       .least = -0.1,
       .most = 0.15,
       .blur = 0,
       .floor = 0.2,
       .offset = 0.4,
       .power = 1.5}};
  for (const Paper& one : cases) {
    CAPTURE(&one - cases);
    CHECK(difference(one.drawn(), [&](dvec2 p) { return one.expected(p); }) <= 1);
  }
}

TEST_CASE("a light behind, above and to the right lights the upper right rim, however the sprite lies") {
  const std::string square =
      "positions = [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]; triangles = [[0, 1, 2], [0, 2, 3]]; ";
  const std::pair<std::string, std::string> cases[] = {
      {"", "shape = 'quad'; scale = 2"},
      {"", "shape = 'quad'; scale = [2, -2, 1]; rotation = [0, 180, 270]"},
      {"", "shape = 'plane'; scale = 2; rotation = [90, 0, 0]"},
      {"", square + "uvs = [[1, 1], [1, 0], [0, 0], [0, 1]]"},
      {"uv_scale = [-1, 1]; uv_offset = [1, 0]", "shape = 'quad'; scale = 2"},
      {"billboard = 'upright'", "shape = 'quad'; scale = 2; rotation = [0, 100, 0]"}};
  save_picture("cards.png", Image(48, 48, white));
  for (const auto& one : cases) {
    CAPTURE(one.first, one.second);
    // The middle cell: its opaque neighbours must not count as silhouette.
    const Image image = draw(
        {"effect = 'paper_light'; texture = 'cards.png'; cells = [3, 3]; row = 1; column = 1; blur = 0; " +
             one.first,
         one.second, behind.table()});
    CHECK((pixel_at(image, 0.97, 0).r == 255 && pixel_at(image, 0, 0.97).r == 255));
    CHECK((pixel_at(image, -0.97, 0).r < 150 && pixel_at(image, 0, -0.97).r < 150 &&
           pixel_at(image, 0, 0).r < 150));
  }
}

TEST_CASE("more blur makes a softer rim") {
  const auto part_lit = [](const std::string& blur) {
    const Image image =
        Paper{"shadow_color = '#000'; blur = " + blur, {{behind.position, dvec3(1), 4}}}.drawn();
    return 64 * 64 - count(image, black) - count(image, white);
  };
  CHECK(part_lit("0") < part_lit("1"));
  CHECK(part_lit("1") < part_lit("4"));
}

TEST_CASE("the sun's shadow is indoors, and a sprite does not shadow itself") {
  const std::string sun = "[[lights]]; type = 'directional'; direction = [0.3, -1, 0.2]; shadows = true; ";
  const std::string roof = "[[objects]]; shape = 'cube'; position = [0, 4, 0]; scale = [20, 0.1, 20]";
  const std::string plain = "effect = 'paper_light'; billboard = 'camera'";
  CHECK(count(draw({.material = plain, .more = sun}), white) == 64 * 64);
  CHECK(difference(draw({.material = plain, .more = sun + roof}), draw({plain})) == 0);
}

TEST_CASE("any effect can play a sheet") {
  struct Case {
    std::string keys;
    double time;
    int column, row;
  };
  const Case cases[] = {{"", 5.3, 0, 0},
                        {"fps = 8; row = 3", 0.3, 2, 3},
                        {"fps = 8", 0.625, 1, 0},
                        {"fps = 8", -0.1, 3, 0},
                        {"fps = 10", 0.7, 3, 0},
                        {"fps = 1; column = 1", 3, 1, 0},
                        {"fps = 1; column = 1; frames = 2", 5, 2, 0},
                        {"row = { keys = [[0, 0], [1, 6]] }", 0.9, 0, 0},
                        {"row = { keys = [[0, 0], [1, 6]] }", 1, 0, 6}};
  for (const std::string effect : {"effect = 'unlit'; ", "effect = 'paper_light'; "}) {
    for (const Case& one : cases) {
      CAPTURE(effect, one.keys, one.time);
      CHECK(shown({.material = effect + sheet + one.keys,
                   .more = "[[lights]]; type = 'directional'",
                   .time = one.time}) == cell_color(one.column, one.row));
    }
  }
  CHECK_THROWS_WITH(draw({sheet + "row = 8"}), ContainsText("'row'"));
}

TEST_CASE("directional_sprite shows the nearest view, of any number") {
  const std::vector<int> orders[] = {{0, 1, 2, 3, 4, 5, 6, 7}, {2, 0, 3, 1}, {7, 5, 6}, {4}};
  for (const std::vector<int>& order : orders) {
    std::string keys = order.size() == 8 ? "#" : "";
    keys += "order = [";
    for (const int row : order) keys += std::to_string(row) + ",";
    const int views = int(order.size());
    for (const int heading : {0, 110}) {
      for (int degrees = -179; degrees < 180; degrees += 31) {
        CAPTURE(keys, heading, degrees);
        const int k = int(std::floor(views * (degrees + heading + 360) / 360.0 + 0.5)) % views;
        const std::string object = fmt::format("shape = 'quad'; rotation = [25, {}, 0]", heading);
        CHECK(shown({.material = sprite + keys + "]",
                     .object = object,
                     .camera = camera_at(degrees, 1),
                     .size = 16}) == cell_color(0, order[k]));
      }
    }
  }
}

TEST_CASE("the views are front, facing right, back and facing left, with a defined result at the edges") {
  const std::pair<std::string, int> cases[] = {
      {"[0, 0, 3]", 0},     {"[-3, 0, 0]", 1},     {"[0, 0, -3]", 2},   {"[3, 0, 0]", 3},
      {"[1e-6, 0, -3]", 2}, {"[-1e-6, 0, -3]", 2}, {"[1e-6, 0, 3]", 0}, {"[-3, 0, 3]", 1},
      {"[-3, 0, -3]", 2},   {"[3, 0, -3]", 3},     {"[3, 0, 3]", 0},    {"[0, 3, 0]", 0}};
  for (const auto& one : cases) {
    CAPTURE(one.first);
    CHECK(shown({.material = sprite + "order = [0, 1, 2, 3]; billboard = 'camera'",
                 .camera = "position = " + one.first}) == cell_color(0, one.second));
  }
  // From straight above, an upright sprite is edge-on.
  CHECK(count(draw({.material = sprite, .camera = "position = [0, 3, 0]"}), black) == 64 * 64);
}

TEST_CASE("one sprite shows one view, and no filter reaches the next cell") {
  Image cells(32, 64, red);
  for (int i = 0; i < 64; ++i) cells.at(8 + i % 8, 8 + i / 8) = green;
  save_picture("one_green.png", cells);
  for (const std::string filter : {"'nearest'", "'linear'", "'trilinear'"}) {
    for (const std::string scale : {"0.1", "0.3", "20"}) {
      const Image image = draw({.material = "effect = 'directional_sprite'; texture = 'one_green.png'; cells "
                                            "= [4, 8]; moving = true; filter = " +
                                            filter,
                                .object = "shape = 'quad'; scale = " + scale,
                                .camera = camera_at(24),
                                .time = 0.125,
                                .samples = 4});
      CHECK(pixel_at(image, 0, 0).g > 0);
      CHECK(std::none_of(image.pixels.begin(), image.pixels.end(), [](Rgba8 p) { return p.r > 0; }));
    }
  }
}

TEST_CASE("a billboard turns about its origin and keeps its scale") {
  // Seen from 60° above the side, an upright sprite is half as tall.
  const std::string camera = "position = [-1, 1.7320508, 0]; height = 2";
  const std::string object = "shape = 'quad'; scale = [0.5, 1, 1]; position = [0, 0, 0.5]";
  for (const std::string effect :
       {"effect = 'directional_sprite'; billboard = ", "effect = 'unlit'; billboard = "}) {
    const auto error = [&](const std::string& mode, double half_height) {
      return difference(draw({effect + mode, object, "", camera}), [&](dvec2 p) {
        return dvec3(std::abs(p.x - 0.5) < 0.25 && std::abs(p.y) < half_height);
      });
    };
    CHECK(error("'camera'", 0.5) == 0);
    CHECK(error("'upright'", 0.25) == 0);
    CHECK(error("'none'", 0) == 0);
  }
}

TEST_CASE("a side that the sheet lacks is the other one mirrored") {
  struct Case {
    std::string keys;
    int degrees, row;
    bool flipped;
  };
  const std::string three = "order = [0, 1, 2]; mirror = ", five = "order = [0, 1, 2, 3, 4]; mirror = 'left'",
                    one = "order = [5]; mirror = 'left'";
  const Case cases[] = {{three + "'left'", 0, 0, false},
                        {three + "'left'", 90, 1, false},
                        {three + "'left'", 180, 2, false},
                        {three + "'left'", 270, 1, true},
                        {three + "'right'", 90, 1, true},
                        {three + "'right'", 270, 1, false},
                        {five, 135, 3, false},
                        {five, 225, 3, true},
                        {five, 315, 1, true},
                        {one, 20, 5, false},
                        {one, 340, 5, true}};
  for (const Case& c : cases) {
    CAPTURE(c.keys, c.degrees);
    const Image image = draw({.material = sprite + c.keys, .camera = camera_at(c.degrees)});
    CHECK(pixel_at(image, 0, 0) == cell_color(0, c.row));
    CHECK(is_flipped(image) == c.flipped);
  }
}

TEST_CASE("a sprite walks, and takes named poses") {
  const std::string poses =
      "order = [0, 1]; poses = [{ name = 'walk', column = 1, frames = 2 }, { name = 'wave', frames = 3, row "
      "= 4, fps = 1, loop = false }]; ";
  const std::string cues = poses + "cues = [[2, 'wave'], [9, '']]; moving = true";
  const std::tuple<std::string, double, Rgba8> cases[] = {{"", 0.3, cell_color(0, 0)},
                                                          {"moving = true", 0.3, cell_color(2, 0)},
                                                          {"moving = true; fps = 2", 2.5, cell_color(1, 0)},
                                                          {"moving = true", -0.01, cell_color(3, 0)},
                                                          {poses, 0.3, cell_color(0, 0)},
                                                          {poses + "pose = 'wave'", 1.5, cell_color(1, 4)},
                                                          {cues, 1, cell_color(1, 0)},
                                                          {cues, 2, cell_color(0, 4)},
                                                          {cues, 8, cell_color(2, 4)},
                                                          {cues, 9.125, cell_color(2, 0)}};
  for (const auto& one : cases) {
    CAPTURE(std::get<0>(one), std::get<1>(one));
    CHECK(shown({.material = sprite + std::get<0>(one), .time = std::get<1>(one)}) == std::get<2>(one));
  }
  CHECK_THROWS_WITH(draw({sprite + poses + "pose = 'wvae'"}), ContainsText("none named 'wvae'"));
  CHECK_THROWS_WITH(draw({sprite + poses + "cues = [[1, 'run']]"}), ContainsText("none named 'run'"));
  CHECK_THROWS_WITH(draw({sprite + "poses = [['long', 2, 3]]"}),
                    ContainsText("too small for the pose 'long'"));
  CHECK_THROWS_WITH(draw({sprite + "order = [1, 8]"}), ContainsText("'order'"));
}

TEST_CASE("heading and walking can come from the object's motion") {
  const std::string path =
      "shape = 'quad'; scale = 2; position = { keys = [[0, [-0.2, 0, 0]], [1, [0.2, 0, 0]], [2, [0.2, 0, "
      "-1]], [3, [-0.2, 0, -1]]] }";
  const std::pair<double, Rgba8> cases[] = {
      {0.3, cell_color(2, 1)}, {1.15, cell_color(1, 2)}, {2.4, cell_color(3, 3)}, {3.3, cell_color(0, 0)}};
  for (const auto& one : cases) {
    CHECK(shown({.material = sprite + "order = [0, 1, 2, 3]; from_motion = true",
                 .object = path,
                 .time = one.first}) == one.second);
  }
}

TEST_CASE("a crowd of 100,000 shows every view") {
  const Image image =
      draw({.material = sprite + "from_motion = true",
            .object = "shape = 'quad'; crowd = { count = 100_000, area = [400, 400], wander = 2 }",
            .camera = "position = [0, 6, 20]",
            .time = 0.125,
            .size = 128});
  for (int row = 0; row < 8; ++row) CHECK(count(image, cell_color(1, row)) > 50);
}

TEST_CASE("a health bar above a sprite fills from the left, whichever way the sprite faces") {
  const std::string bar =
      "[materials.bar]; effect = 'health_bar'; value = 0.25; border = 0.25; full_color = '#0f0'; low_color = "
      "'#f00'; "
      "empty_color = '#00f'; border_color = '#fff'; [[objects]]; shape = 'quad'; material = 'bar'; parent = "
      "'it'; position = [0, 0.75, 0]; scale = [1.125, 0.25, 1]";
  for (const std::string turn : {"", "rotation = [0, 140, 0]", "scale = [-1, 1, 1]"}) {
    const Image image = draw({sprite, "shape = 'quad'; " + turn, bar});
    CHECK(difference(image, [](dvec2 p) -> std::optional<dvec3> {
            if (p.y < 0.5) return {};
            if (std::abs(p.x) > 0.5625 || std::abs(p.y - 0.75) > 0.125) return dvec3(0);
            if (std::abs(p.x) > 0.5 || std::abs(p.y - 0.75) > 0.0625) return dvec3(1);
            return p.x < -0.25 ? dvec3(0.75, 0.25, 0) : dvec3(0, 0, 1);
          }) <= 1);
  }
}
