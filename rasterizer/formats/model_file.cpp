#include "rasterizer/formats/model_file.hpp"

#include <algorithm>

#include "rasterizer/formats/assets/text.hpp"
#include "rasterizer/formats/model_readers.hpp"

namespace kiln {
namespace {

using Reader = void (*)(ModelImport&);

Reader reader_for(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".gltf" || extension == ".glb") return read_gltf;
  if (extension == ".obj") return read_obj;
  if (extension == ".stl") return read_stl;
  if (extension == ".ply") return read_ply;
  return nullptr;
}

bool shows_anything(const Model& model) {
  return std::any_of(model.nodes.begin(), model.nodes.end(),
                     [&](const ModelNode& node) { return placed_meshes(model, node) > 0; });
}

}  // namespace

bool is_model_file(const std::filesystem::path& path) { return reader_for(path) != nullptr; }

Model read_model(const std::filesystem::path& path, const ModelOptions& options) {
  const Place place{path.string()};
  const Reader reader = reader_for(path);
  if (!reader) throw Error(place, "a model's name must end in .gltf, .glb, .obj, .stl or .ply");
  std::error_code failure;
  if (!std::filesystem::is_regular_file(path, failure)) {
    throw Error(place, failure ? failure.message() : "this is not an ordinary file");
  }

  ModelImport job{place, options, AssetFolder(path, options.asset_root)};
  job.model.files.push_back(path);
  reader(job);
  if (!shows_anything(job.model)) throw Error(place, "the model has no triangles, lines or points to draw");
  return std::move(job.model);
}

}  // namespace kiln
