#include "tools/cli/scene_options.hpp"

#include <fmt/core.h>

#include "effects/builtin.hpp"
#include "rasterizer/core/limits.hpp"
#include "rasterizer/formats/model_file.hpp"
#include "rasterizer/platform/processors.hpp"
#include "tools/cli/shader_input.hpp"

namespace kiln::cli {
namespace {

constexpr int most_threads = 1024;

void use_orbit(SceneCamera& camera, const glm::dvec2& orbit) {
  if (camera.position) camera.target.reset();
  camera.position.reset();
  camera.from_model = {};
  camera.orbit = orbit;
}

void add_override(LoadOptions& options, const std::string& assignment, const std::string& spelling) {
  options.overrides.push_back(assignment);
  options.spellings[assignment] = spelling;
}

// An option that is short for --set KEY=VALUE.
void declare_alias(Arguments& arguments, LoadOptions& options, const std::string& name,
                   const std::string& value_name, const std::string& key, const std::string& help) {
  const auto set = [&options, name, key](const std::string& text) {
    add_override(options, key + "=" + text, name + " " + text);
  };
  arguments.handle(name, value_name, set, help);
}

void declare_image(Arguments& arguments, LoadOptions& options) {
  arguments.group = "Image";
  const auto size = [&options](const std::string& text) {
    const auto [width, height] = parse_pair<int>(text, "x");
    if (std::min(width, height) < 1 || std::max(width, height) > limits::image_side) {
      throw Error(fmt::format("each side must be from 1 to {}", limits::image_side));
    }
    add_override(options, fmt::format("image.size=[{},{}]", width, height), "--size " + text);
  };
  arguments.handle("--size", "WxH", size, "Pixels; 1280x720 unless the scene says");
  declare_alias(arguments, options, "--samples", "1|4", "image.samples", "Coverage samples in each pixel");
  declare_alias(arguments, options, "--supersample", "N", "image.supersample",
                "Draw N times as wide and tall, then shrink");
  declare_alias(arguments, options, "--background", "COLOUR", "image.background",
                "Such as '#202030' or transparent");
  declare_alias(arguments, options, "--exposure", "X", "image.exposure",
                "Multiplies the light, before the tone map");
  declare_alias(arguments, options, "--tone-map", "NAME", "image.tone_map",
                "none, neutral, reinhard or aces");
}

void declare_camera(Arguments& arguments, SceneOptions& options) {
  arguments.group = "Camera";
  const auto orbit = [&options](const std::string& text) {
    const std::pair<double, double> angles = parse_pair<double>(text, ",");
    options.edits.emplace_back([angles](Scene& scene) {
      use_orbit(scene.camera, {angles.first, angles.second});
    });
  };
  const auto up = [&options](const std::string& text) {
    if (text != "y" && text != "z") throw Error("expected y or z");
    options.z_up = text == "z";
  };
  const auto orthographic = [&options](const std::string&) {
    add_override(options.load_options, "camera.orthographic=true", "--ortho");
  };
  const auto from_model = [&options](const std::string& name) {
    options.edits.emplace_back([name](Scene& scene) { scene.camera.from_model = name; });
  };
  arguments.handle("--orbit", "AZ,EL", orbit, "Frame everything from these angles; 0,0 looks along -Z");
  arguments.handle("--up", "y|z", up, "The input's upward axis");
  declare_alias(arguments, options.load_options, "--zoom", "FACTOR", "camera.zoom",
                "Above 1 brings the camera closer");
  arguments.handle("--ortho,--orthographic", "", orthographic, "No perspective");
  arguments.handle("--camera", "NAME", from_model, "Use a model's own camera, by name or number");
}

void declare_content(Arguments& arguments, SceneOptions& options) {
  arguments.group = "Scene";
  const auto effect = [&options](const std::string& name) {
    options.effect = name;
    options.edits.emplace_back([name](Scene& scene) { scene.effect = name; });
  };
  const auto animation = [&options](const std::string& name) {
    options.edits.emplace_back([name](Scene& scene) {
      const auto has_model = [](const SceneObject& object) { return object.model != nullptr; };
      if (std::none_of(scene.objects.begin(), scene.objects.end(), has_model))
        throw Error("--animation needs a model");
      for (SceneObject& object : scene.objects) object.animation = name;
    });
  };
  arguments.option("--time", "T", options.time, "The moment to draw, in seconds; 0 by default");
  arguments.handle("--effect", "NAME", effect, "Draw every surface with this effect");
  arguments.option("--shader", "FILE.cpp", options.shaders,
                   "Compile this file, so that its effects can be named");
  arguments.handle("--animation", "NAME", animation, "The model's animation, by name or number; '' for none");
  arguments.option("--asset-root", "DIR", options.load_options.asset_root,
                   "Let models use files anywhere under this folder");
  arguments.option("--set", "KEY=VALUE", options.load_options.overrides,
                   "Override any scene key, as often as needed");
}

void record_uses(Arguments::Argument& option, std::vector<TypedOption>& typed) {
  option.handler = [&typed, plain = option](const std::string& value) {
    plain.handler(value);
    typed.push_back({plain.long_name(), plain.value_name.empty() ? std::nullopt : std::optional(value)});
  };
}

}  // namespace

void declare_render_options(Arguments& arguments, RenderOptions& options) {
  const auto threads = [&options](const std::string& text) {
    options.threads = parse_in_range(text, 0, most_threads);
    limit_threads(options.threads);  // Loading and encoding keep to it too.
  };
  arguments.handle("--threads", "N", threads, "By default, one for each core that may be used");
  arguments.handle(
      "--isa", "NAME", [&options](const std::string& name) { options.isa = parse_isa(name); },
      "auto, avx512, avx2, neon or portable; all give the same pixels");
}

void SceneOptions::declare(Arguments& arguments) {
  const std::size_t first = arguments.all.size();
  declare_image(arguments, load_options);
  declare_camera(arguments, *this);
  declare_content(arguments, *this);
  arguments.group = "Machine";
  declare_render_options(arguments, render_options);
  arguments.group = "Options";
  for (Arguments::Argument& option : std::span(arguments.all).subspan(first)) record_uses(option, typed);
}

Input SceneOptions::load(const std::filesystem::path& input) const {
  return load(input, builtin_effect_set());
}

Input SceneOptions::load(const std::filesystem::path& input, const EffectSet& given_effects) const {
  EffectSet effects = given_effects;
  LoadedScene loaded = load_with_shaders(input, *this, effects);
  // A lone model is stood upright, so that effects' skies stay overhead. In a scene, the camera tips instead.
  if (z_up && is_model_file(input)) {
    loaded.scene.objects.front().z_up = true;
  } else if (z_up) {
    loaded.scene.camera.up = {0, 0, 1};
  }
  for (const auto& edit : edits) edit(loaded.scene);
  return {PreparedScene(std::move(loaded.scene), effects), std::move(loaded.warnings),
          std::move(loaded.files)};
}

}  // namespace kiln::cli
