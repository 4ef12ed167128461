// Draws scenes that tests write out as text.
#pragma once

#include <cmath>

#include "effects/builtin.hpp"
#include "rasterizer/formats/load.hpp"
#include "rasterizer/scene/prepared_scene.hpp"

namespace kiln::test {

inline PreparedScene prepare(const std::string& text, const std::filesystem::path& folder = {}) {
  static const EffectSet effects = builtin_effect_set();
  return {parse_scene(text, folder / "scene.toml", effects).scene, effects};
}

inline Image render(const std::string& text, const std::filesystem::path& folder = {},
                    const RenderOptions& options = {}) {
  Renderer renderer(options);
  return prepare(text, folder).render(renderer, {0});
}

// Before it is rounded to bytes.
inline FloatImage light_of(const PreparedScene& scene) {
  Targets targets(Target::light);
  Renderer().render(scene.draw_list({0}), targets);
  return std::move(targets.light);
}

inline std::string toml(const glm::dvec3& v) {
  return "[" + std::to_string(v.x) + ", " + std::to_string(v.y) + ", " + std::to_string(v.z) + "]";
}

inline double byte_of(double linear) {
  return 255 *
         (linear < 0.0031308 ? 12.92 * linear : 1.055 * std::pow(std::min(linear, 1.0), 1 / 2.4) - 0.055);
}

inline std::string sun(const glm::dvec3& to_light, const std::string& more = "") {
  return "{type = 'directional', direction = " + toml(-to_light) + more + "}";
}

}  // namespace kiln::test
