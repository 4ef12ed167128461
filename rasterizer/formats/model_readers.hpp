// The reader of each model format, behind read_model().
#pragma once

#include <string>

#include "rasterizer/formats/assets/asset_folder.hpp"
#include "rasterizer/formats/model_file.hpp"

namespace kiln {

// One file on its way to becoming a model.
struct ModelImport {
  Place place;
  ModelOptions options;
  AssetFolder assets;
  Model model;

  void warn(const Place& where, const std::string& cause) {
    model.warnings.emplace_back(Error(where, cause).what());
  }
};

void read_gltf(ModelImport& job);
void read_obj(ModelImport& job);
void read_stl(ModelImport& job);
void read_ply(ModelImport& job);

}  // namespace kiln
