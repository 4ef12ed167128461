// The options of every command that draws a scene.
#pragma once

#include "rasterizer/formats/load.hpp"
#include "rasterizer/scene/prepared_scene.hpp"
#include "tools/cli/command.hpp"

namespace kiln::cli {

// --threads and --isa.
void declare_render_options(Arguments& arguments, RenderOptions& options);

// A scene that is ready to draw, and what went into it.
struct Input {
  PreparedScene scene;
  std::vector<std::string> warnings;
  std::vector<std::filesystem::path> files;
};

struct TypedOption {
  std::string name;
  std::optional<std::string> value;  // None for a flag.
};

struct SceneOptions {
  LoadOptions load_options;
  RenderOptions render_options;
  std::optional<double> time;
  bool z_up = false;
  std::string effect;
  std::vector<std::filesystem::path> shaders;
  bool traced = false;  // The scene will be inspected, so shaders are compiled for that first.
  // What --effect, --orbit and the like do to a scene once it is read.
  std::vector<std::function<void(Scene&)>> edits;
  std::vector<TypedOption> typed;  // All of the above as the command line gave it.

  // Includes the render options.
  void declare(Arguments& arguments);

  // Compiles --shader, and the input if it is a shader, unless the cache has them as they are now.
  Input load(const std::filesystem::path& input) const;
  Input load(const std::filesystem::path& input, const EffectSet& effects) const;
};

}  // namespace kiln::cli
