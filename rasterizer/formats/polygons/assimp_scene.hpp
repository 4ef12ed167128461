#pragma once

#include <assimp/scene.h>

#include <memory>
#include <string_view>

#include "rasterizer/core/error.hpp"

namespace kiln {

using AssimpScene = std::unique_ptr<const aiScene, void (*)(const aiScene*)>;

// Has Assimp read a file in memory, with no processing afterwards. `format` is an extension. Throws Error.
AssimpScene import_with_assimp(std::string_view bytes, const char* format, const Place& place);

}  // namespace kiln
