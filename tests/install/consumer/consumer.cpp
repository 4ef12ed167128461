// A program that includes each header by its own path, and declares its effects by hand.
#define CATCH_CONFIG_MAIN
#include <kiln/golden.hpp>

#include "effects/builtin.hpp"
#include "rasterizer/compiler/shader_file.hpp"
#include "rasterizer/core/math.hpp"
#include "rasterizer/core/probe.hpp"
#include "rasterizer/core/version.hpp"
#include "rasterizer/formats/load.hpp"
#include "rasterizer/image/image.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/inspect/explanation.hpp"
#include "rasterizer/pipeline/draw_list.hpp"
#include "rasterizer/pipeline/renderer.hpp"
#include "rasterizer/scene/frame_stream.hpp"
#include "rasterizer/scene/prepared_scene.hpp"
#include "rasterizer/scene/scene.hpp"
#include "rasterizer/scene/shapes.hpp"

namespace kiln {
const EffectCode* my_effects(Variant variant);
}

TEST_CASE("an effect of our own renders from memory and matches its golden") {
  const kiln::EffectSet effects{kiln::EffectLibrary(kiln::my_effects), "halves", "halves"};
  const char* text = R"(
    image.size = [2, 1]
    materials.mine = { effect = "halves", left = "#ff8000" }
    objects = [{ shape = "screen", material = "mine" }]
  )";
  const kiln::PreparedScene scene(kiln::parse_scene(text, "halves.toml", effects).scene, effects);

  kiln::Image expected(2, 1);
  expected.pixels = {{255, 128, 0, 255}, {0, 0, 255, 255}};
  kiln::write_png("golden/halves.png", expected);
  for (const kiln::Isa isa : kiln::supported_isas()) {
    kiln::Renderer renderer({.isa = isa});
    CHECK_THAT(scene.render(renderer, {}), kiln::MatchesGolden("halves").in("golden"));
  }
  CHECK_THAT(kiln::Image(2, 1), !kiln::MatchesGolden("halves").in("golden"));
}

TEST_CASE("parameters by name draw what from_memory drew with parameters by type") {
  using namespace kiln;
  SceneObject ring{.mesh = make_shape(Shape::torus), .material = "gold"};
  ring.rotation.keys = {{0, {0, 0, 0}}, {2, {360, 0, 0}}};
  Scene scene;
  scene.materials = {
      {.name = "gold", .color = Color(1, 0.7f, 0.2f), .settings = {{"metallic", 1}, {"roughness", 0.3}}}};
  scene.objects = {ring};
  Renderer renderer;
  CHECK(PreparedScene(scene, builtin_effect_set()).render(renderer, {.time = 0.25}) ==
        read_image("ring.png"));
}
