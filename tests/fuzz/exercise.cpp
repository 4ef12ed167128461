#include "tests/fuzz/exercise.hpp"

#include <iostream>

#include "effects/builtin.hpp"
#include "rasterizer/formats/load.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/inspect/debug_view.hpp"
#include "rasterizer/inspect/explanation.hpp"

namespace kiln::fuzz {
namespace {

// A scene may rightly ask for minutes of work.
void make_small(Scene& scene) {
  scene.image.width = std::min(scene.image.width, 12);
  scene.image.height = std::min(scene.image.height, 9);
  scene.image.supersample = std::min(scene.image.supersample, 2);
  for (SceneObject& object : scene.objects) {
    if (object.crowd) object.crowd->count = std::min(object.crowd->count, 5u);
  }
}

void draw(const PreparedScene& scene, std::size_t choices) {
  static Renderer renderer({.threads = 1});
  const double times[] = {0, 0.7, scene.duration(), -3, 1e9};
  const Moment moment{times[choices % std::size(times)]};
  const Image image = scene.render(renderer, moment);

  if (choices % 4 == 0) {
    const int x = image.width / 2, y = image.height / 2;
    const Explanation explanation = explain_pixel(scene, renderer, x, y, moment);
    require(explanation.color == image.at(x, y), "an explanation ends on the stored pixel");
    require(!to_json(explanation).empty() && !to_text(explanation).empty(), "an explanation can be shown");
  } else if (choices % 4 == 1) {
    const auto names = debug_view_names();
    ViewFrame frame;
    render_view(scene, renderer, moment, parse_debug_view(names[choices / 4 % names.size()]), frame);
  }
}

}  // namespace

void require(bool holds, const char* claim) {
  if (holds) return;
  std::cerr << "It is not true that " << claim << ".\n";
  std::abort();
}

const EffectSet& effects() {
  static const EffectSet set = builtin_effect_set();
  return set;
}

const test::TempDir& folder() {
  static const test::TempDir folder;
  static const auto picture = [] {
    Image image(8, 4, {40, 90, 250, 255});
    for (int x = 0; x < image.width; ++x) image.at(x, x % image.height) = {250, 0, 0, std::uint8_t(30 * x)};
    return folder.write("a.png", encode_png(image));
  }();
  return folder;
}

void load_and_draw(const std::filesystem::path& file, std::size_t choices) {
  try {
    Scene scene = load_scene(file, effects()).scene;
    make_small(scene);
    draw(PreparedScene(std::move(scene), effects()), choices);
  } catch (const Error& error) {
    require(*error.what() != '\0', "an error has a message");
  }
}

}  // namespace kiln::fuzz
