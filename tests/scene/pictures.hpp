// Short ways from a scene's text to its picture.
#pragma once

#include "effects/builtin.hpp"
#include "rasterizer/formats/load.hpp"
#include "rasterizer/scene/prepared_scene.hpp"
#include "tests/support/catch.hpp"

namespace kiln::test {

inline const std::string small = "image = { size = [64, 64], background = 'transparent' }\n";
inline const std::string lit_cube = small + "[[objects]]\nname = 'box'\nshape = 'cube'\n";
inline const std::string unlit_quad = small + R"(
  camera = { position = [0, 0, 1], height = 1 }
  materials.m.effect = "unlit"
  objects = [{ shape = "quad", material = "m" }]
)";

inline PreparedScene prepare(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return {parse_scene(text, "scene.toml", builtin_effect_set(), {overrides}).scene, builtin_effect_set()};
}

inline Image render(const PreparedScene& scene) {
  Renderer renderer;
  return scene.render(renderer);
}

inline Image render(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return render(prepare(text, overrides));
}

template <class Test>
int count(const Image& image, Test test) {
  return int(std::count_if(image.pixels.begin(), image.pixels.end(), test));
}

inline int covered(const Image& image) {
  return count(image, [](Rgba8 p) { return p.a > 0; });
}

// Rounding may move a shade by one, or a sample across an edge.
inline bool alike(const Image& a, const Image& b) {
  int different = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const Rgba8 p = a.pixels[i], q = b.pixels[i];
    different += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > 2 || p.a != q.a;
  }
  return covered(a) > 200 && different <= 8;
}

}  // namespace kiln::test
