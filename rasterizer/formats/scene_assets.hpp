// The files that a scene file names. Each is read once, and all are read in parallel.
#pragma once

#include <functional>
#include <map>

#include "rasterizer/formats/load.hpp"
#include "rasterizer/formats/toml_document.hpp"
#include "rasterizer/scene/shapes.hpp"

namespace kiln {

class SceneAssets {
 public:
  SceneAssets(std::filesystem::path folder, std::filesystem::path asset_root)
      : folder_(std::move(folder)), asset_root_(std::move(asset_root)) {}

  // What these two return stays empty until load().
  Picture picture(const toml_file::Field& path);
  std::shared_ptr<const Model> model(const toml_file::Field& path, const std::string& gltf_scene);
  std::shared_ptr<const Mesh> shape(Shape shape, int segments);

  // Reads the files and notes them in `loaded`. Of several that fail, the Error is about the first.
  void load(LoadedScene& loaded);

 private:
  struct Job {
    Place place;
    std::function<void()> read;
  };

  std::filesystem::path resolve(const toml_file::Field& path) const;

  std::filesystem::path folder_, asset_root_;
  std::map<std::filesystem::path, std::shared_ptr<TextureImage>> images_;
  std::map<std::pair<std::filesystem::path, std::string>, std::shared_ptr<Model>> models_;
  std::map<std::pair<Shape, int>, std::shared_ptr<const Mesh>> shapes_;
  std::vector<Job> jobs_;
};

}  // namespace kiln
