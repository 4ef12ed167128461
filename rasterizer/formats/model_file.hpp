// Reads glTF, GLB, OBJ, STL and PLY files.
#pragma once

#include <filesystem>
#include <string>

#include "rasterizer/scene/model.hpp"

namespace kiln {

struct ModelOptions {
  // Files that the model refers to must lie under this folder or under the model's own.
  std::filesystem::path asset_root;
  // Which of a glTF file's scenes to show, by name or number. Empty: the one that the file chooses.
  std::string scene;
};

// Whether the extension, in any letter case, is one that read_model knows.
bool is_model_file(const std::filesystem::path& path);

// Throws Error, naming the file, the place and the cause.
Model read_model(const std::filesystem::path& path, const ModelOptions& options = {});

}  // namespace kiln
