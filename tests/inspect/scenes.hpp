#pragma once

#include "effects/builtin.hpp"
#include "rasterizer/formats/load.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/scene/prepared_scene.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace kiln {
const EffectCode* probe_effects(Variant variant);
}

namespace kiln::test {

// 16×16 pixels, each one unit across, seen from z = 10.
inline const std::string flat_view = R"(
image = { size = [16, 16], background = "#000" }
camera = { position = [0, 0, 10], height = 16 }
)";

// The scene may use the effects of probes.cpp, and "checks.png", which is 64 texels a side.
inline PreparedScene scene_of(const std::string& text, const std::vector<std::string>& overrides = {}) {
  static const EffectSet effects = [] {
    EffectSet set = builtin_effect_set();
    set.library.add(probe_effects);
    return set;
  }();
  Image checks(64, 64);
  for (int i = 0; i < 64 * 64; ++i)
    checks.pixels[i] = (i / 8 + i / 512) % 2 ? Rgba8{250, 30, 30, 255} : Rgba8{30, 90, 250, 40};
  const TempDir folder;
  folder.write("checks.png", encode_png(checks));
  return {parse_scene(text, folder / "scene.toml", effects, {overrides}).scene, effects};
}

inline bool is_near(float a, double b) { return std::abs(a - b) < 1e-4; }

}  // namespace kiln::test
