#pragma once

#include "tools/cli/scene_options.hpp"

namespace kiln::cli {

// Adds the effects of --shader to `effects`, then reads the input. One that is a shader becomes a scene in
// which its last effect fills the picture. Shaders come from the command line alone, never from a scene file.
LoadedScene load_with_shaders(const std::filesystem::path& input, const SceneOptions& options,
                              EffectSet& effects);

}  // namespace kiln::cli
