#include "rasterizer/inspect/explanation.hpp"

#include <set>

#include "tests/inspect/scenes.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

const std::string busy = R"(
image = { size = [16, 16], background = "#3050a080" }
camera = { position = [0.4, 1.2, 3], target = [0, 0, 0] }
lights = [{ type = "directional", direction = [-1, -2, -1], shadows = true }]
materials.floor = { texture = "checks.png", wrap = "repeat", uv_scale = [5, 5] }
materials.holes = { effect = "holes" }
materials.leaf = { effect = "unlit", texture = "checks.png", alpha = "cutout", cull = "none" }
materials.red = { effect = "unlit", color = "#ff000080", alpha = "blend" }
materials.green = { effect = "unlit", color = "#00ff0060", alpha = "blend", cull = "none" }
objects = [
  { shape = "plane", material = "floor", position = [0, -0.6, 0], scale = 40 },
  { shape = "sphere", position = [-0.3, 0, -0.5] },
  { shape = "quad", material = "holes", position = [0.5, 0, 0], rotation = [0, 20, 30] },
  { shape = "quad", material = "leaf", position = [0.1, 0.3, 0.1], rotation = [0, -30, 10], scale = 1.3 },
  { shape = "quad", material = "red", position = [0, 0, 0.6], rotation = [0, 40, 15] },
  { shape = "quad", material = "green", position = [0, 0, 0.6], rotation = [0, -40, 0] },
]
)";

// The bytes that a subpixel's story leads to, worked out again from what each effect returned.
Rgba8 replay(const Explanation& explanation, std::size_t subpixel) {
  const Color& background = explanation.background;
  const std::size_t count = explanation.subpixels[subpixel].samples.size();
  vec4 sum(0);
  for (std::size_t s = 0; s < count; ++s) {
    std::vector<const ExplainedFragment*> layers;
    for (const ExplainedFragment& fragment : explanation.fragments) {
      if (fragment.subpixel == subpixel && fragment.samples[s].written) layers.push_back(&fragment);
    }
    std::sort(layers.begin(), layers.end(),
              [&](auto a, auto b) { return a->samples[s].distance > b->samples[s].distance; });
    vec4 color(0);
    for (const ExplainedFragment* layer : layers) {
      const float alpha = layer->outcome == Outcome::blended ? layer->returned.w : 1;
      color = color * (1 - alpha) + vec4(layer->returned.rgb(), 1) * alpha;
    }
    if (explanation.tone_map == ToneMap::reinhard) color = vec4(color.rgb() / (1 + color.rgb()), color.w);
    color += vec4(background.rgb(), 1) * (background.w * (1 - color.w));
    for (int i = 0; i < 3; ++i) color[i] = std::min(color[i], color.w);
    sum += color / float(count);
  }
  const auto byte = [](double unit) { return std::uint8_t(std::lround(255 * unit)); };
  return {byte(linear_to_srgb(sum.x / sum.w)), byte(linear_to_srgb(sum.y / sum.w)),
          byte(linear_to_srgb(sum.z / sum.w)), byte(sum.w)};
}

int distance(Rgba8 a, Rgba8 b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

std::vector<TracedValue> named(const ExplainedFragment& fragment, const std::string& name) {
  std::vector<TracedValue> found = fragment.values;
  std::erase_if(found, [&](const TracedValue& value) { return value.name != name; });
  return found;
}

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

PreparedScene screen_of(const std::string& material) {
  return scene_of(
      flat_view + "materials.m = {" + material + "}\nobjects = [{ shape = 'screen', material = 'm' }]",
      {"image.samples=1"});
}

}  // namespace

TEST_CASE("every pixel's trace ends on exactly the stored pixel") {
  using Overrides = std::vector<std::string>;
  const Overrides overrides = GENERATE(Overrides{}, Overrides{"image.samples=1"},
                                       Overrides{"image.supersample=3", "image.tone_map=reinhard"});
  const PreparedScene scene = scene_of(busy, overrides);
  Renderer renderer;
  const Image image = scene.render(renderer);
  std::set<Outcome> outcomes;
  for (int i = 0; i < 16 * 16; ++i) {
    CAPTURE(overrides, i % 16, i / 16);
    const Explanation explanation = explain_pixel(scene, renderer, i % 16, i / 16);
    REQUIRE(distance(explanation.color, image.pixels[i]) == 0);
    for (std::size_t part = 0; part < explanation.subpixels.size(); ++part)
      REQUIRE(distance(replay(explanation, part), explanation.subpixels[part].color) <= 1);
    for (const ExplainedFragment& fragment : explanation.fragments) outcomes.insert(fragment.outcome);
  }
  CHECK(outcomes.size() == 5);
}

TEST_CASE("a pixel is followed through every pass") {
  const PreparedScene scene = scene_of(flat_view + R"(
lights = [{ type = "directional", direction = [1, 0, -1], shadows = true }]
materials.lamp = { emissive = "#fff", emissive_strength = 20 }
materials.glow = { effect = "bloom", radius = 0.25 }
objects = [
  { name = "wall", shape = "quad", scale = 16 },
  { name = "lamp", shape = "quad", material = "lamp", position = [-3, 0, 4], scale = 4 },
]
)",
                                       {"image.post=['glow']", "image.supersample=2", "image.tone_map=aces"});
  Renderer renderer;
  const Image image = scene.render(renderer);
  for (int x = 0; x < 16; ++x)
    REQUIRE(distance(explain_pixel(scene, renderer, x, 7).color, image.at(x, 7)) == 0);

  // The wall at x = 1.25, in the lamp's shadow.
  const Explanation explanation = explain_pixel(scene, renderer, 9, 7);
  std::vector<std::string> names;
  for (const ExplainedPass& pass : explanation.passes) {
    if (names.empty() || names.back() != pass.name) names.push_back(pass.name);
  }
  CHECK(names == std::vector<std::string>{"survey for shadows", "shadows of light 0", "scene", "bloom: pick",
                                          "bloom: halve", "bloom: grow", "glow", "supersampling"});
  const ExplainedPass& shadows = explanation.passes.at(1);
  CHECK(shadows.nearest_object == "lamp");
  CHECK(shadows.point_distance - shadows.nearest_distance == Approx(4 * std::sqrt(2)).margin(0.5));

  const ExplainedFragment& post = explanation.passes.end()[-2].fragments.at(0);
  const float glow = named(post, "glow").at(0).components[0];
  CHECK(glow > 0.01);
  CHECK(post.returned.x == Approx(explanation.fragments.at(0).returned.x + glow));
  CHECK(has(to_text(explanation), "Pass 'glow', 32x32, pixel 18,14"));
  CHECK(has(to_json(explanation), R"({"name":"glow","kind":"post","size":[32,32],"pixel":[18,14])"));
}

TEST_CASE("each triangle over a pixel is listed with its fate") {
  const PreparedScene scene = scene_of(flat_view + R"(
materials.plain.effect = "unlit"
materials.holes.effect = "holes"
materials.faint = { effect = "unlit", color = [1, 1, 1, 0.25], alpha = "cutout" }
materials.glass = { effect = "unlit", color = [1, 0, 0, 0.5], alpha = "blend" }
objects = [
  { name = "behind", shape = "quad", material = "plain", scale = 16, position = [0, 0, -1] },
  { name = "glass", shape = "quad", material = "glass", scale = 16, position = [0, 0, 1] },
  { name = "holes", shape = "quad", material = "holes", scale = 16, position = [0, 0, 2] },
  { name = "faint", shape = "quad", material = "faint", scale = 16, position = [0, 0, 3] },
  { name = "turned", shape = "quad", material = "plain", scale = 16, position = [0, 0, 4], rotation = [0, 180, 0] },
  { name = "wall", positions = [[-8, -8, 0], [24, -8, 0], [-8, 24, 0]], material = "plain" },
])");
  Renderer renderer;
  const Explanation explanation = explain_pixel(scene, renderer, 3, 5);
  std::string story;
  for (const ExplainedFragment& fragment : explanation.fragments)
    story += fragment.names.object + " " + std::string(outcome_name(fragment.outcome)) + " " +
             std::to_string(int(fragment.samples[0].distance)) + ", ";
  REQUIRE(story ==
          "wall drawn 10, glass blended 9, turned culled 6, faint discarded 7, holes discarded 8, behind "
          "hidden 11, ");
  CHECK(distance(explanation.color, {255, 188, 188, 255}) == 0);

  const vec3 weights = explanation.fragments[0].barycentric;
  CHECK((is_near(weights.y, 3.5 / 32) && is_near(weights.z, 10.5 / 32)));
  CHECK(explanation.fragments[1].samples[2].after == vec4(1, 0.5f, 0.5f, 1));
  CHECK(!explanation.fragments[2].front_facing);
  CHECK(explanation.fragments[3].failed_cutoff == 0.5f);
  CHECK(!explanation.fragments[4].failed_cutoff);
  CHECK(!explanation.fragments[5].samples[0].passed);
  CHECK(has(to_json(explanation), R"("values":{"is_odd_column":true})"));
  CHECK(has(to_text(explanation), "alpha 0.25 is below the cutoff 0.5"));
  CHECK(!has(to_text(explanation), "\x1b"));
  CHECK(has(to_text(explanation, {.colour = true}), "\x1b[48;2;255;188;188m"));
  CHECK_THROWS_WITH(explain_pixel(scene, renderer, 16, 0),
                    "pixel 16,0 is outside the 16x16 image, whose pixels run from 0,0 to 15,15");
}

TEST_CASE("an edge covers some samples of a pixel") {
  const PreparedScene scene =
      scene_of(flat_view + "objects = [{ positions = [[0.5, -50, 0], [50, 0, 0], [0.5, 50, 0]] }]");
  Renderer renderer;
  const std::vector<SampleFate> samples = explain_pixel(scene, renderer, 8, 8).fragments.at(0).samples;
  CHECK((!samples[0].covered && samples[1].covered && !samples[2].covered && samples[3].covered));
  CHECK(explain_pixel(scene, renderer, 7, 8).fragments.empty());
}

TEST_CASE("a fetch gives its uv and mip level") {
  Renderer renderer;
  const Explanation explanation =
      explain_pixel(screen_of("effect = 'unlit', texture = 'checks.png'"), renderer, 1, 0);
  const TracedValue fetch = named(explanation.fragments.at(0), "texture").at(0);
  CHECK(std::abs(fetch.mip_level - 2) < 0.01);  // 64 texels over 16 pixels.
  CHECK((is_near(fetch.uv.x, 1.5 / 16) && is_near(fetch.uv.y, 15.5 / 16)));
  CHECK(fetch.file.ends_with("unlit.cpp"));
}

TEST_CASE("a loop reports only the pixel's own rounds, and long ones are shortened") {
  Renderer renderer;
  const PreparedScene scene = screen_of("effect = 'counting'");
  const Explanation explanation = explain_pixel(scene, renderer, 13, 0);
  const std::vector<TracedValue> sums = named(explanation.fragments.at(0), "sum");
  REQUIRE(sums.size() == 52);
  CHECK((sums.back().components[0] == 52 && sums.back().line == 22));
  CHECK(has(to_json(explanation), R"("values":{"column":13.0,"sum":52.0})"));
  const std::string text = to_text(explanation);
  CHECK((has(text, "sum #3 ") && has(text, "46 more") && has(text, "sum #50 ") && !has(text, "sum #20 ")));
  CHECK(has(to_text(explanation, {.everything = true}), "sum #20 "));
}

TEST_CASE(
    "NaN and infinity give one colour on every instruction set, and the first bad value is pointed at") {
  const PreparedScene scene = screen_of("effect = 'broken'");
  for (const Isa isa : supported_isas()) {
    Renderer renderer({.isa = isa});
    const Image image = scene.render(renderer);
    CHECK(distance(image.at(0, 0), {0, 0, 255, 255}) == 0);
    CHECK(distance(image.at(2, 0), {255, 0, 255, 255}) == 0);
  }
  Renderer renderer;
  const auto first_bad = [&](int x) {
    const Explanation explanation = explain_pixel(scene, renderer, x, 0);
    const TracedValue* bad = explanation.fragments.at(0).first_bad_value();
    return bad ? bad->name : "none";
  };
  CHECK(first_bad(0) == "root");
  CHECK(first_bad(2) == "inverse");
  CHECK(first_bad(3) == "none");
  const Explanation explanation = explain_pixel(scene, renderer, 0, 0);
  CHECK(has(to_json(explanation), R"("first_bad_value":{"kind":"watch","name":"root","value":"NaN")"));
  CHECK(
      has(to_text(explanation), "probes.cpp:34\n                    ^ the first watched value that is NaN"));
}
