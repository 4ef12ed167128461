// What a feature costs: a scene that uses it, against the same scene without.
#include <random>

#include "effects/builtin.hpp"
#include "rasterizer/core/affine.hpp"
#include "rasterizer/formats/load.hpp"
#include "rasterizer/scene/prepared_scene.hpp"
#include "tools/bench/measures.hpp"
#include "tools/bench/table.hpp"
#include "tools/bench/timing.hpp"

namespace kiln::bench {
namespace {

// Squares that face every way, in a ball of radius 1.
std::shared_ptr<const Mesh> bush(std::uint32_t leaves) {
  std::mt19937 engine(1);
  const auto in_ball = [&] {
    const auto unit = [&] { return 0x1p-31 * double(engine()) - 1; };
    glm::dvec3 point(1);
    while (glm::length(point) > 1) point = glm::dvec3{unit(), unit(), unit()};
    return point;
  };
  MeshData mesh;
  for (std::uint32_t i = 0; i < leaves; ++i) {
    const glm::dvec3 centre = in_ball(), front = glm::normalize(in_ball());
    const glm::dmat3 axes = affine::axes_looking(front, glm::normalize(in_ball()));
    for (const vec2& uv : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
      mesh.positions.push_back(to_float(centre + axes * glm::dvec3(uv.x - 0.5, uv.y - 0.5, 0) * 0.1));
      mesh.uvs.push_back(uv);
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(4 * i + corner);
  }
  return std::make_shared<Mesh>(std::move(mesh));
}

// An oval with a soft edge.
Picture leaf() {
  Image image(64, 64);
  for (int i = 0; i < 64 * 64; ++i) {
    const double inside = 1 - glm::length((glm::dvec2(i % 64, i / 64) - 31.5) / glm::dvec2(31, 20));
    image.pixels[i] = {60, std::uint8_t(140 + i / 64), 40,
                       std::uint8_t(255 * std::clamp(12 * inside, 0.0, 1.0))};
  }
  return {std::make_shared<Image>(std::move(image))};
}

struct Twins {
  std::string name;
  Scene plain, costly;
  Target targets = Target::color;  // Of the costly one.
};

Twins blended_leaves(const std::string& name, std::uint32_t count, const Picture& picture, float alpha) {
  Scene cutout{.camera = {.position = Point(0, 0, 3)},
               .materials = {{.name = "leaf",
                              .texture = picture,
                              .color = Color(0.5f, 1, 0.5f, alpha),
                              .alpha = Alpha::cutout,
                              .cull = Cull::none}},
               .objects = {{.mesh = bush(count), .material = "leaf"}}};
  Scene blended = cutout;
  blended.materials[0].alpha = Alpha::blend;
  return {name + ", against cutouts", cutout, blended};
}

Scene showcase(const std::string& name, const std::vector<std::string>& overrides = {}) {
  return load_scene(source_dir / "scenes" / name, builtin_effect_set(), {overrides}).scene;
}

std::vector<Twins> all_twins() {
  return {blended_leaves("20,000 blended leaves, solid inside", 20'000, leaf(), 1),
          blended_leaves("20,000 blended leaves, translucent all over", 20'000, leaf(), 0.7f),
          blended_leaves("The same, 80,000", 80'000, leaf(), 0.7f),
          blended_leaves("20,000 translucent squares with no texture", 20'000, {}, 0.7f),
          {"Bloom, in its showcase", showcase("bloom.toml", {"image.post=[]"}), showcase("bloom.toml")},
          {"`supersample = 2` in the gallery, against drawing as many pixels",
           showcase("gallery.toml", {"image.size=[2560, 1440]"}),
           showcase("gallery.toml", {"image.size=[1280, 720]", "image.supersample=2"})},
          {"Depth, normals and ids beside the gallery's colour", showcase("gallery.toml"),
           showcase("gallery.toml"), Target::color | Target::depth | Target::normal | Target::id}};
}

}  // namespace

void measure_twins(const Settings& settings) {
  print_header("What a feature costs, at 1280×720 with 4 samples", {"Feature", "Without", "With", "Ratio"});
  Renderer renderer({.threads = settings.threads, .isa = parse_isa(settings.isas.front())});
  for (const Twins& twins : all_twins()) {
    std::vector<Pass> plain, costly;
    PreparedScene(twins.plain, builtin_effect_set()).passes({}, Target::color, plain);
    PreparedScene(twins.costly, builtin_effect_set()).passes({}, twins.targets, costly);
    const auto job = [&](std::vector<Pass>& frame) -> Job {
      return [&](int) { return seconds_of([&] { renderer.render(frame); }); };
    };
    const std::vector<double> seconds = medians_in_turns({job(plain), job(costly)}, settings.frames, 5);
    print_row({twins.name, as_ms(seconds[0]), as_ms(seconds[1]), as_ratio(seconds[1] / seconds[0])});
  }
}

}  // namespace kiln::bench
