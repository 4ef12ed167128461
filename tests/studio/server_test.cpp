#include "rasterizer/image/image_file.hpp"
#include "rasterizer/platform/files.hpp"
#include "tests/studio/running_studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

bool mentions(const Json& text, const std::string& part) {
  return text.dump().find(part) != std::string::npos;
}

Json with_values(const std::string& action, const std::string& values) {
  return {{"action", action}, {"edits", {{"values", Json::parse(values)}}}};
}

}  // namespace

TEST_CASE("the studio answers only its own page, and serves only its own files") {
  const TempDir folder;
  write_scene(folder);
  const RunningStudio studio(folder, "scene.toml");
  const std::string& own = studio.address();
  const std::string port = own.substr(own.rfind(':'));
  REQUIRE(own.starts_with("http://127.0.0.1:"));

  struct Case {
    std::string method, path;
    std::map<std::string, std::string> headers;
    int status;
  };
  const std::vector<Case> cases{
      {"GET", "/", {}, 200},
      {"GET", "/main.js", {{"Host", "localhost:8000"}}, 200},
      {"POST", "/ask", {{"Origin", own}}, 200},
      {"GET", "/", {{"Host", "other.test" + port}}, 403},
      {"GET", "/", {{"Host", "localhost.other.test" + port}}, 403},
      {"GET", "/", {{"Origin", "http://other.test"}}, 403},
      {"POST", "/ask", {}, 403},
      {"POST", "/ask", {{"Origin", "null"}}, 403},
      {"POST", "/ask", {{"Origin", "http://127.0.0.1:1"}}, 403},
      {"POST", "/status/-1", {{"Origin", "http://other.test"}}, 403},
      {"POST", "/ask", {{"Host", "other.test" + port}, {"Origin", "http://other.test" + port}}, 403},
      {"GET", "/ask", {}, 404},
      {"GET", "/scene.toml", {}, 404},
      {"GET", "/page/../scene.toml", {}, 404},
      {"GET", "/" + (folder / "paint.png").string(), {}, 404},
  };
  for (const Case& request : cases) {
    INFO(request.method << ' ' << request.path << ' ' << Json(request.headers));
    CHECK(studio.send(request.method, request.path, request.headers).status == request.status);
  }
  CHECK(studio.send("POST", "/ask", {{"Origin", own}}, std::string(2 << 20, ' ')).status == 413);

  for (const Json& bad :
       {Json("nonsense"), Json{{"action", "explain"}}, Json{{"action", "frame"}, {"view", "nothing"}},
        Json{{"action", "explain"}, {"pixel", {160, 0}}},
        Json{{"action", "move"}, {"pixel", {80, 60}}, {"player", ""}},
        with_values("frame", R"([{"material": "toon", "path": [], "value": 1}])"),
        with_values("frame", R"([{"material": "canvas", "path": ["hits", 9, "time"], "value": 1}])"),
        with_values("frame", R"([{"material": "toon", "path": ["ramp_image"], "value": "paint.png"}])")}) {
    const Json reply = studio.ask(bad);
    INFO(bad << ' ' << reply);
    CHECK((reply.contains("error") && !mentions(reply, "crashed")));
  }

  const ShellResult second =
      shell(folder.path(), "timeout 60 kiln studio scene.toml --port " + port.substr(1));
  CHECK((second.status == 2 && mentions(second.err, "cannot listen on port")));
  const ShellResult mistyped = shell(folder.path(), "timeout 60 kiln studio scen.toml");
  CHECK((mistyped.status == 2 && mentions(mistyped.err, "scen.toml: No such file")));
}

TEST_CASE("the studio draws what kiln render draws for the same changes") {
  const TempDir folder;
  write_scene(folder);
  const RunningStudio studio(folder, "scene.toml --set materials.canvas.shine=3");
  const std::string input = "scene.toml --set materials.canvas.shine=3 --time 0.3";
  CHECK(studio.frame({{"time", 0.3}}) == rendered(folder, input));
  CHECK(studio.frame({{"time", 0.3}, {"view", "watch:r"}}) == rendered(folder, input + " --view watch:r"));

  Json request = Json::parse(R"({"action": "describe", "time": 0.3, "edits": {
    "values": [{"material": "canvas", "path": ["count"], "value": -4},
               {"material": "canvas", "path": ["count"], "value": 1.5},
               {"material": "canvas", "path": ["hits", 99], "value": {"time": 0.1, "center": [0.5, 2, 0]}},
               {"material": "canvas", "path": ["hits", 0, "time"], "value": 0.2},
               {"material": "floor", "path": ["outline_color"], "value": [1, 0.2, 0, 1]},
               {"material": "floor", "path": ["outline_width"], "value": 0.5},
               {"material": "gone", "path": ["count"], "value": 1}],
    "camera": {"offset": [3, 1, 5], "pan": [0, -0.5, 0], "fov": 60, "height": null},
    "moves": {"<b>ball": [1, 0.5, 2]}}})");
  CHECK(studio.ask(request)["toml"] == R"([camera]
fov = 60
position = [ 3, 2.5, 5 ]
target = [ 0, 1.5, 0 ]

[materials.canvas]
count = 1.5
hits = [ { center = [ 0.5, 2, 0 ], time = 0.2 } ]

[materials.floor]
outline_color = "#ff3300"
outline_width = 0.5

[[objects]]
name = "<b>ball"
position = [ 1, 0.5, 2 ]
)");
  CHECK(studio.frame(request) ==
        rendered(folder, input + R"( --set camera.position=[3,2.5,5] --set camera.target=[0,1.5,0] \
    --set materials.canvas.count=1.5 --set 'materials.canvas.hits=[{time=0.2,center=[0.5,2,0]}]' \
    --set 'materials.floor.outline_color=#ff3300' --set materials.floor.outline_width=0.5 --set objects.2.position=[1,0.5,2])"));
}

TEST_CASE("the studio edits a vec4 and a mat4, and its TOML draws the same") {
  const TempDir folder;
  folder.write("moved.cpp", read_file(source_dir() / "tests/library/shaders/every_type.cpp"));
  const std::string scene = "image.size = [160, 120]\nobjects = [{ shape = 'screen', material = 'a \"b' }]\n";
  folder.write("scene.toml", scene + "materials.'a \"b'.effect = 'every type'\n");
  const RunningStudio studio(folder, "scene.toml --shader moved.cpp");
  Json request = Json::parse(R"({"action": "describe", "edits": {"values": [
    {"material": "a \"b", "path": ["point"], "value": [0.1, 0, 0.123456789, 1]},
    {"material": "a \"b", "path": ["turn"], "value": [0, 0, 0, 1,  10, 0, 0, 0,  0, 0, 0, 0,  0, 0, 0, 1]}]}})");
  const Json reply = studio.ask(request);
  CHECK(reply["materials"][0]["values"]["turn"] == request["edits"]["values"][1]["value"]);
  const std::string changes = reply["toml"];
  CHECK(changes == R"([materials."a \"b"]
point = [ 0.1, 0, 0.123456789, 1 ]
turn = [ [ 0, 0, 0, 1 ], [ 10, 0, 0, 0 ], [ 0, 0, 0, 0 ], [ 0, 0, 0, 1 ] ]
)");
  const Image yellow(160, 120, {255, 255, 0, 255});
  CHECK(studio.frame(request) == yellow);
  folder.write("pasted.toml", scene + changes + "effect = 'every type'\n");
  CHECK(rendered(folder, "pasted.toml --shader moved.cpp") == yellow);
}

TEST_CASE("a click lands where its ray meets the surface") {
  const TempDir folder;
  write_scene(folder);
  const RunningStudio studio(folder, "scene.toml");
  // The ray through the centre of pixel (x, y) moves this far sideways and up for each unit forwards.
  const auto slope = [](double from_middle) { return from_middle / 60 / std::sqrt(3.0); };
  const auto is_near = [](const Json& point, double x, double y, double z) {
    return std::hypot(point.at(0).get<double>() - x, point.at(1).get<double>() - y,
                      point.at(2).get<double>() - z) < 0.002;
  };

  const Json hit = studio.ask({{"action", "strike"}, {"time", 1.5}, {"pixel", {90, 50}}})["edit"];
  CHECK((hit["material"] == "canvas" && hit["value"]["time"] == 1.5));
  CHECK(is_near(hit["value"]["center"], 6 * slope(10.5), 2 + 6 * slope(9.5), 0));
  CHECK(studio.ask({{"action", "strike"}, {"pixel", {100, 110}}})["edit"].is_null());

  const double reach = 2 / slope(50.5);
  const Json walk = studio.ask({{"action", "move"}, {"player", "<b>ball"}, {"pixel", {100, 110}}});
  CHECK(is_near(walk["from"], -2, 0.5, 0));
  CHECK(is_near(walk["to"], reach * slope(20.5), 0.5, 6 - reach));
}

TEST_CASE("saving a scene or a texture reloads it, however it is saved") {
  const TempDir folder;
  write_scene(folder);
  const RunningStudio studio(folder, "scene.toml");
  const auto painting_becomes = [&](Rgba8 color) {
    return eventually([&] { return studio.frame().at(80, 60) == color; });
  };
  REQUIRE(painting_becomes({200, 100, 50, 255}));

  folder.write("draft", encode_png(Image(2, 2, {1, 2, 3, 255})));
  REQUIRE(shell(folder.path(), "mv paint.png paint.png~; mv draft paint.png").status == 0);
  CHECK(painting_becomes({1, 2, 3, 255}));

  // In place, and naming a texture that is yet to be made.
  REQUIRE(
      shell(folder.path(), "text=$(sed 's|paint.png|new art/b.png|' scene.toml); echo \"$text\" >scene.toml")
          .status == 0);
  CHECK(eventually([&] { return mentions(studio.status()["error"], "new art/b.png"); }));
  CHECK(studio.frame().at(80, 60) == Rgba8{1, 2, 3, 255});
  write_png(folder / "new art/b.png", Image(2, 2, {7, 8, 9, 255}));
  CHECK(painting_becomes({7, 8, 9, 255}));
  CHECK(studio.status()["error"] == "");
}

TEST_CASE("the studio outlives a shader that does not compile, crashes or never ends") {
  const TempDir folder;
  folder.write("shade.hpp", "constexpr float red = 1 +;\n");
  folder.write("mine.cpp", R"(#include <kiln/effect.hpp>
#include "shade.hpp"
using namespace kiln::glsl;
struct Mine {
  Vec4 operator()(const Fragment& in) const {
    if (in.time == 1) __builtin_trap();
    for (volatile bool stuck = in.time == 2; stuck;) continue;
    Float twice = 2 * in.uv.x;
    WATCH(twice);
    return Vec4(red, 0, 0, 1);
  }
};
KILN_EFFECT(Mine, "mine", "Red");
)");
  const RunningStudio studio(folder, "mine.cpp --size 8x8 --timeout 1");
  CHECK(mentions(studio.ask({{"action", "frame"}})["error"], "shade.hpp:1:"));
  folder.write("shade.hpp", "constexpr float red = 1;\n");
  REQUIRE(eventually([&] { return studio.status()["version"] == 1; }));
  const Image red(8, 8, {255, 0, 0, 255});
  CHECK(studio.frame() == red);

  CHECK(mentions(studio.ask({{"action", "frame"}, {"time", 1}})["error"], "crashed"));
  CHECK(studio.frame() == red);
  CHECK(mentions(studio.ask({{"action", "frame"}, {"time", 2}})["error"], "did not finish"));
  CHECK(studio.frame() == red);

  const Json explanation = studio.ask({{"action", "explain"}, {"pixel", {1, 0}}});
  const Json step = explanation.at("fragments").at(0).at("trace").at(0);
  CHECK((step["value"] == 0.375 && step["line"] == 9));
  CHECK(explanation["sources"].value(step["file"].get<std::string>(), "") == read_file(folder / "mine.cpp"));
}
