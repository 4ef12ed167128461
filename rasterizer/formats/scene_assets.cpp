#include "rasterizer/formats/scene_assets.hpp"

#include <tbb/parallel_for.h>

#include "rasterizer/formats/model_file.hpp"
#include "rasterizer/formats/toml_values.hpp"
#include "rasterizer/image/image_file.hpp"

namespace kiln {
namespace {

TargetName read_target(const toml_file::Field& field) {
  TargetName name;
  toml_file::Table table(field);
  table.get("pass", name.pass);
  if (const auto target = table.take("target"))
    name.target = Target(1u << toml_file::choose(*target, {"color", "light", "depth", "normal", "id"}));
  table.finish();
  return name;
}

}  // namespace

std::filesystem::path SceneAssets::resolve(const toml_file::Field& path) const {
  std::string text = path.text();
  std::replace(text.begin(), text.end(), '\\', '/');
  // A path on the command line may be one that the shell completed.
  std::error_code ignored;
  if (path.is_override() && !std::filesystem::exists(folder_ / text, ignored)) return text;
  return folder_ / text;
}

Picture SceneAssets::picture(const toml_file::Field& path) {
  if (path.kind() == toml_file::Field::Kind::table) return {nullptr, {"", path.place()}, read_target(path)};
  if (path.text().empty()) return {};
  const std::filesystem::path file = resolve(path);
  std::shared_ptr<TextureImage>& image = images_[file];
  if (!image) {
    image = std::make_shared<TextureImage>();
    jobs_.push_back(
        {path.place(), [image, file] { *image = decode_texture(read_image_file(file), file.string()); }});
  }
  return {image, {file.string(), path.place()}};
}

std::shared_ptr<const Model> SceneAssets::model(const toml_file::Field& path, const std::string& gltf_scene) {
  const std::filesystem::path file = resolve(path);
  std::shared_ptr<Model>& model = models_[{file, gltf_scene}];
  if (!model) {
    model = std::make_shared<Model>();
    const ModelOptions options{.asset_root = asset_root_, .scene = gltf_scene};
    // A model that is the input itself is named by nothing.
    jobs_.push_back({path.is_override() ? Place{} : path.place(),
                     [model, file, options] { *model = read_model(file, options); }});
  }
  return model;
}

std::shared_ptr<const Mesh> SceneAssets::shape(Shape shape, int segments) {
  std::shared_ptr<const Mesh>& mesh = shapes_[{shape, segments}];
  if (!mesh) mesh = make_shape(shape, segments);
  return mesh;
}

void SceneAssets::load(LoadedScene& loaded) {
  std::vector<std::optional<Error>> errors(jobs_.size());
  tbb::parallel_for(
      std::size_t{0}, jobs_.size(),
      [&](std::size_t i) {
        try {
          jobs_[i].read();
        } catch (const Error& error) {
          errors[i].emplace(jobs_[i].place, error.what());
        }
      },
      tbb::simple_partitioner());
  for (const std::optional<Error>& error : errors) {
    if (error) throw Error(*error);
  }

  for (const auto& [file, image] : images_) loaded.files.push_back(file);
  for (const auto& [key, model] : models_) {
    std::copy_if(model->files.begin(), model->files.end(), std::back_inserter(loaded.files),
                 [input = loaded.files.front()](const auto& file) { return file != input; });
    loaded.warnings.insert(loaded.warnings.end(), model->warnings.begin(), model->warnings.end());
  }
}

}  // namespace kiln
