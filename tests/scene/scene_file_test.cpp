#include <random>

#include "rasterizer/image/image_file.hpp"
#include "tests/scene/probe_effect.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

const std::string cube = "[[objects]]\nname = 'box'\nshape = 'cube'\n";
// The material's own keys start on line 6.
const std::string with_material = cube + "material = 'm'\n[materials.m]\n";

const std::string every_setting = with_material + R"(
amount = { keys = [[1, 1], [3, 2]] }
count = { keys = [[0, 0], [4, 5]] }
on = { keys = [[0, false], [2, true]] }
pair = [1, 2.5]
center = { follow = "marker", offset = [0, 1, 0] }
plane = { keys = [[0, [0, 0, 0, 0]], [4, [2, 4, 6, 8]]] }
turn = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]
grid = [4, 8]
tint = "#ff000080"
mode = "fast"
label = "hello"
direction = [0, 0, -1]
times = [1, 2, 3]
events = [{ time = 2, center = [1, 2, 3] }, [5, [4, 5, 6], 9]]
first = { size = 2 }

[[objects]]
name = "marker"
position = { keys = [[0, [0, 0, 0]], [4, [8, 0, 0]]] }
)";

}  // namespace

TEST_CASE("Every type and shape of parameter reaches the functor") {
  const DrawList list = prepare(every_setting).draw_list({2});
  const ProbeUniforms& probe = probe_of(list);
  CHECK(probe.amount == 1.5f);
  CHECK(probe.count == 3);  // 2.5, rounded.
  CHECK(probe.on);
  CHECK((probe.pair == vec2(1, 2.5f)));
  CHECK((probe.center == vec3(4, 1, 0)));
  CHECK((probe.plane == vec4(1, 2, 3, 4)));
  CHECK((probe.turn[0] == vec4(1, 5, 9, 13)));
  CHECK((probe.turn[3] == vec4(4, 8, 12, 16)));
  CHECK((probe.grid == ivec2(4, 8)));
  CHECK((probe.tint == vec4(1, 0, 0, 128 / 255.0f)));
  CHECK(probe.mode == 1);
  CHECK(probe.label == std::string("hello"));
  CHECK((probe.direction.value_or({}) == vec3(0, 0, -1)));
  CHECK(std::vector<float>(probe.times.begin(), probe.times.end()) == std::vector<float>{1, 2, 3});
  REQUIRE(probe.events.size() == 2);
  CHECK((probe.events[0].center == vec3(1, 2, 3)));
  CHECK(probe.events[0].size == 7);
  CHECK(probe.events[1].time == 5);
  CHECK(probe.events[1].size == 9);
  CHECK(probe.first.size == 2);

  CHECK_FALSE(probe_of(prepare(every_setting).draw_list({1.99})).on);
  const DrawList plain = prepare(cube).draw_list();
  CHECK(probe_of(plain).amount == 0.5f);
  CHECK_FALSE(probe_of(plain).direction.given);
}

TEST_CASE("A mistake is reported with its file, line and cause") {
  struct Case {
    std::string text, place, cause;
  };
  const Case cases[] = {
      {"", "scene.toml:", "no [[objects]]"},
      {"\n" + std::string(2000, '.'), ":2:", "up to 1000 parts"},
      {"[objects]\nshape = 'cube'", ":1:", "as in [[objects]]"},
      {cube + "position = [0, 1", ":4:", "array"},
      {cube + "postion = [0, 0, 0]", ":4:", "unknown key 'postion'; did you mean 'position'?"},
      {cube + "[camra]", ":4:", "did you mean 'camera'?"},
      {cube + "position = [1, 2]", ":4:12:", "must be an array of 3 numbers, not an array of 2"},
      {cube + "position = [1, 2, nan]", ":4:19:", "not nan"},
      {cube + "position = { keys = [[1, [0, 0, 0]], [0, [1, 1, 1]]] }", ":4:", "in order of time"},
      {cube + "position = { keys = [] }", ":4:", "at least one"},
      {cube + "position = { follow = 'bax' }", ":4:", "unknown object 'bax'; did you mean 'box'?"},
      {cube + "rotation = { follow = 'box' }", ":4:", "only a position"},
      {cube + "parent = 'box'", ":4:", "cycle"},
      {cube + cube + "parent = 'box'", ":7:", "more than one object"},
      {cube + "material = 'stone'\n[materials.stones]", ":4:", "did you mean 'stones'?"},
      {cube + "model = 'a.glb'", ":1:", "only one of"},
      {cube + "lights = []", ":4:", "above the file's first [table]"},
      {cube + "segments = 100000", ":4:", "from 1 to 1024"},
      {cube + "crowd = { count = 1e9 }", ":4:", "from 0 to 10000000"},
      {cube + "crowd.count = 2\n[[objects]]\nparent = 'box'\ncrowd.count = 2", ":5:", "inside another crowd"},
      {"[[objects]]\nshape = 'sphear'", ":2:", "did you mean 'sphere'?"},
      {"[[objects]]\npositions = [[0,0,0], [1,0,0], [0,1,0]]\ntriangles = [[0, 1, 3]]",
       ":3:", "from 0 to 2, not 3"},
      {"[[objects]]\npositions = [[0,0,0], [1,0,0], [0,1,0]]\nuvs = [[0, 0]]",
       ":3:", "each of the 3 positions"},
      {cube + "[image]\nsamples = 2", ":5:", "1 or 4"},
      {cube + "[image]\nsize = [20000, 10]", ":5:", "from 1 to 16384"},
      {cube + "[image]\nbackground = [255, 128, 0]", ":5:", "\"#ff8000\""},
      {cube + "[image]\nbackground = '#12345'", ":5:", "must be a colour"},
      {cube + "[camera]\nfov = 180", ":5:", "above 0 and below 180"},
      {cube + "[camera]\nposition = [1, 2, 3]\ntarget = [1, 2, 3]", ":4:", "the camera is on its target"},
      {cube + "[[lights]]\ntype = 'spot'\ndirection = [0, 0, 0]", ":4:", "no length"},
      {with_material + "effect = 'prove'", ":6:", "unknown effect 'prove'; did you mean 'probe'?"},
      {with_material + "amonut = 1", ":6:", "did you mean 'amount'?"},
      {with_material + "amount = 5", ":6:", "from 0.1 to 4, not 5"},
      {with_material + "amount = { keys = [[0, 1], [1, 0]] }", ":6:32:", "'amount' must be from 0.1 to 4"},
      {with_material + "count = 1.5", ":6:", "whole number"},
      {with_material + "grid = [1, 2.5]", ":6:12:", "whole number"},
      {with_material + "plane = [1, 2, 3]", ":6:", "an array of 4 numbers, not an array of 3"},
      {with_material + "plane = [1, 2, 3, 10]", ":6:19:", "from -9 to 9, not 10"},
      {with_material + "turn = [1, 0, 0, 1]", ":6:9:", "4 rows, each an array of 4 numbers, not 1"},
      {with_material + "mode = 'medium'", ":6:", "slow, fast"},
      {with_material + "events = [{ tim = 1 }]", ":6:", "did you mean 'time'?"},
      {with_material + "events = [1]", ":6:", "[time, center, size]"},
      {with_material + "events = [{ pixel = [0, 0] }]", ":6:", "nothing is seen at pixel [0, 0]"},
      {with_material + "texture = 'absent.png'", ":6:", "absent.png: cannot read"},
      {with_material + "next_pass = 'm'", ":6:", "cycle"},
  };
  for (const Case& c : cases) {
    INFO(c.text);
    CHECK_THROWS_WITH(prepare(c.text).draw_list(),
                      ContainsText("scene.toml") && ContainsText(c.place) && ContainsText(c.cause));
  }
  CHECK_NOTHROW(prepare(with_material + "amount = 0.1"));
}

TEST_CASE("Overrides reach any key") {
  const PreparedScene scene =
      prepare(with_material, {"materials.m.amount=2", "materials.m.tint=#00ff00", "image.size=[30, 20]",
                              "objects.box.position=[1, 2, 3]", "objects[0].position.1=7", "lights=[]"});
  const DrawList list = scene.draw_list();
  CHECK(probe_of(list).amount == 2);
  CHECK((probe_of(list).tint == vec4(0, 1, 0, 1)));
  CHECK(list.width == 30);
  CHECK(list.draws[0].to_world[3] == glm::dvec4(1, 7, 3, 1));
  CHECK(list.lights.empty());

  const std::pair<std::string, std::string> mistakes[] = {{"materials.m.amont=2", "did you mean 'amount'?"},
                                                          {"materials.n.color=#fff", "unknown material 'n'"},
                                                          {"materials.n.bands=2", "unknown material 'n'"},
                                                          {"objects..scale=2", "unknown item ''"},
                                                          {"objects.bx.scale=2", "did you mean 'box'?"},
                                                          {"objects.3.scale=2", "unknown item '3'"},
                                                          {"objects.0.shape.x=2", "plain value"},
                                                          {"image.size", "KEY=VALUE"},
                                                          {"lights.0.range=1", "give the whole array"},
                                                          {"imag.samples=1", "did you mean 'image'?"},
                                                          {"image.size=[1,", "array"}};
  for (const auto& mistake : mistakes) {
    CHECK_THROWS_WITH(prepare(with_material, {mistake.first}),
                      ContainsText(mistake.first) && ContainsText(mistake.second));
  }
}

TEST_CASE("Textures are found beside the scene, read once and shared") {
  const TempDir dir;
  write_png(dir / "my textures/é.png", Image(8, 4, {1, 2, 3, 255}));
  const std::string text =
      "\xef\xbb\xbf" + with_material +
      "texture = 'my textures\\é.png'\r\nmap = 'my textures/é.png'\r\n"
      "[materials.same]\ntexture = 'my textures/é.png'\n"
      "[materials.sheet]\ntexture = 'my textures/é.png'\neffect = 'sprite'\ncells = [4, 2]\n" +
      cube + "material = 'same'\n" + cube + "material = 'sheet'\n";
  const LoadedScene loaded = load_scene(dir.write("a.TOML", text), probe_effects());
  CHECK(loaded.files == std::vector{dir / "a.TOML", dir / "my textures/é.png"});

  const DrawList list = PreparedScene(loaded.scene, probe_effects()).draw_list();
  REQUIRE(list.materials.size() == 3);
  CHECK(list.materials[0].surface.texture.layout->width[0] == 8);
  CHECK(list.materials[0].surface.texture.layout == list.materials[1].surface.texture.layout);
  CHECK(probe_of(list).map.layout->height[0] == 4);
  const Surface& sheet = list.materials[2].surface;
  CHECK(sheet.texture.columns() == 4);
  CHECK(sheet.texture.filter == Filter::nearest);
  CHECK(sheet.alpha == Alpha::cutout);
  CHECK_THROWS_WITH(prepare(text, {"materials.sheet.cells=[3, 2]"}, dir / "a.toml"), ContainsText("é.png"));
}

TEST_CASE("A cut or damaged scene gives a scene or an Error that names the file") {
  std::mt19937 random(1);
  for (std::size_t i = 0; i < 3 * every_setting.size(); ++i) {
    std::string text = every_setting;
    if (i < text.size()) {
      text.resize(i);
    } else {
      const char letter = "[]{}\"=,.-09e\n"[random() % 13];
      text[i % text.size()] = letter;
    }
    try {
      prepare(text).draw_list({1});
    } catch (const Error& error) {
      INFO(text);
      CHECK_THAT(error.what(), ContainsText("scene.toml"));
    }
  }
}
