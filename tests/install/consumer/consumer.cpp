#define CATCH_CONFIG_MAIN
#include <kiln/golden.hpp>

#include "rasterizer/formats/load.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/scene/prepared_scene.hpp"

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
