#include "tools/cli/shader_input.hpp"

#include <utility>

#include "rasterizer/compiler/shader_file.hpp"
#include "rasterizer/formats/model_file.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

// One sample is enough, since the picture has no triangle's edge in it.
constexpr std::string_view full_screen_scene = R"(
image.samples = 1
animation.duration = 5
materials.shader = {}
objects = [{name = "screen", shape = "screen", material = "shader"}]
)";

// "count=3" is short for "materials.shader.count=3".
// A parameter may be called "camera", but "camera.fov" is the scene's.
std::string full_key(const std::string& assignment) {
  for (const char* table :
       {"image.", "camera.", "animation.", "lights.", "lights=", "materials.", "objects.", "check."}) {
    if (assignment.starts_with(table)) return assignment;
  }
  return "materials.shader." + assignment;
}

LoadedScene full_screen(const fs::path& shader, const std::string& effect, const EffectSet& effects,
                        LoadOptions options) {
  for (std::string& assignment : options.overrides) {
    const std::string typed = std::exchange(assignment, full_key(assignment));
    options.spellings.try_emplace(assignment, "--set " + typed);
  }
  options.overrides.insert(options.overrides.begin(), "materials.shader.effect='" + effect + "'");
  return parse_scene(full_screen_scene, shader, effects, options);
}

}  // namespace

LoadedScene load_with_shaders(const fs::path& input, const SceneOptions& options, EffectSet& effects) {
  std::vector<fs::path> paths = options.shaders, files;
  if (is_shader_file(input)) paths.push_back(input);
  const Isa isa = options.render_options.isa;
  std::string last_effect;
  for (const fs::path& path : paths) {
    const ShaderFile shader(path, {options.traced ? tracing_isa(isa) : isa, options.traced});
    for (const std::string& warning : shader.warnings()) print_warning(warning);
    shader.add_to(effects.library);
    files.insert(files.end(), shader.files().begin(), shader.files().end());
    last_effect = shader.effect_names().back();
  }

  const std::string effect = options.effect.empty() ? last_effect : effects.find(options.effect).info().name;
  LoadedScene loaded = is_shader_file(input) ? full_screen(input, effect, effects, options.load_options)
                                             : load_scene(input, effects, options.load_options);
  // A lone model has no material that could name the shader's effect, so it is drawn with it.
  if (is_model_file(input) && !last_effect.empty() && loaded.scene.materials.empty())
    loaded.scene.effect = effect;
  loaded.files.insert(loaded.files.end(), files.begin(), files.end());
  return loaded;
}

}  // namespace kiln::cli
