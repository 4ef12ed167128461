// The process that loads the scene and draws it. Users' shaders run here, so it may die at any moment.
#pragma once

#include <filesystem>

#include "tools/cli/scene_options.hpp"

namespace kiln::studio {

// Tells the server how loading went, then answers its requests until it goes away. SIGALRM ends the process
// if one of them takes longer than `timeout` seconds.
void run_worker(const std::filesystem::path& input, const cli::SceneOptions& options, int timeout);

}  // namespace kiln::studio
