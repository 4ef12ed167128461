// Scene files and models to scenes.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rasterizer/scene/scene.hpp"

namespace kiln {

struct LoadOptions {
  std::vector<std::string> overrides;  // Each is KEY=VALUE, such as "materials.canvas.strength=0.2".
  std::filesystem::path asset_root;    // See ModelOptions.
  // How the user wrote an override, such as "--samples 4", for messages. By default "--set KEY=VALUE".
  std::map<std::string, std::string> spellings;
};

struct LoadedScene {
  Scene scene;
  std::vector<std::string> warnings;         // Each names something that the picture lacks.
  std::vector<std::filesystem::path> files;  // Every file that was read, the input first.
};

// A scene file, or a model as a scene with that one object. Throws Error naming the file, line and cause.
LoadedScene load_scene(const std::filesystem::path& path, const EffectSet& effects,
                       const LoadOptions& options = {});

// The same for a scene file's text. `path` names it in messages, and paths in it start from its folder.
LoadedScene parse_scene(std::string_view text, const std::filesystem::path& path, const EffectSet& effects,
                        const LoadOptions& options = {});

}  // namespace kiln
