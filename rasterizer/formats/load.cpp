#include "rasterizer/formats/load.hpp"

#include <set>

#include "rasterizer/core/default_arithmetic.hpp"
#include "rasterizer/core/text.hpp"
#include "rasterizer/formats/model_file.hpp"
#include "rasterizer/formats/scene_tables.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln {
namespace {

using namespace toml_file;

// An override with a misspelt material's name would otherwise make a new material and change nothing.
void refuse_unused_overrides(const Field& materials, const Scene& scene) {
  std::set<std::string> used;
  for (const Field& material : materials.entries()) {
    if (const auto next_pass = Table(material).take("next_pass")) used.insert(as<Reference>(*next_pass).name);
  }
  for (const SceneObject& object : scene.objects) {
    used.insert(object.material.name);
    for (const auto& [name, replacement] : object.materials) used.insert(replacement.name);
    if (!object.crowd) continue;
    for (const Reference& variant : object.crowd->materials) used.insert(variant.name);
  }
  for (const Reference& post : scene.image.post) used.insert(post.name);
  used.erase("");
  for (const Field& material : materials.entries()) {
    const std::string name(material.key());
    if (material.is_override() && !used.contains(name)) {
      throw unknown_name("material", {name, material.place()}, {used.begin(), used.end()});
    }
  }
}

std::optional<ivec2> size_in_file(const Field& root) {
  std::optional<ivec2> size;
  if (const auto image = Table(root).take("image")) Table(*image).get("size", size);
  return size;
}

Scene read_scene(const Field& root, const EffectSet& effects, SceneAssets& assets,
                 std::optional<ivec2> written_size) {
  Table table(root);
  const auto image = table.take("image"), camera = table.take("camera"), animation = table.take("animation"),
             lights = table.take("lights"), materials = table.take("materials"),
             objects = table.take("objects"), check = table.take("check");
  table.finish();

  Scene scene;
  if (image) scene.image = read_image_settings(*image);
  if (camera) scene.camera = read_camera(*camera);
  if (animation) {
    Table timing(*animation);
    timing.get("duration", scene.duration, not_negative);
    timing.get("fps", scene.fps, positive);
    timing.finish();
  }
  if (lights) {
    scene.lights.emplace();
    for (const Field& light : lights->items()) scene.lights->push_back(read_light(light));
  }
  if (!objects) throw Error({root.place().file}, "the scene has no [[objects]]");
  for (const Field& object : objects->items()) scene.objects.push_back(read_object(object, assets));
  if (materials) {
    refuse_unused_overrides(*materials, scene);
    for (const Field& material : materials->entries())
      scene.materials.push_back(read_material(material, effects, assets, written_size));
  }
  if (check) scene.check = read_check(*check);
  return scene;
}

LoadedScene load_document(Document& document, const std::filesystem::path& path,
                          const std::filesystem::path& folder, const EffectSet& effects,
                          const LoadOptions& options) {
  const std::optional<ivec2> written_size = size_in_file(document.root());
  for (const std::string& assignment : options.overrides) {
    const auto spelling = options.spellings.find(assignment);
    document.set(assignment, spelling == options.spellings.end() ? "" : spelling->second);
  }
  LoadedScene loaded{.files = {path}};
  with_default_arithmetic([&] {
    SceneAssets assets(folder, options.asset_root);
    loaded.scene = read_scene(document.root(), effects, assets, written_size);
    assets.load(loaded);
  });
  return loaded;
}

}  // namespace

LoadedScene parse_scene(std::string_view text, const std::filesystem::path& path, const EffectSet& effects,
                        const LoadOptions& options) {
  Document document(text, path.string());
  return load_document(document, path, path.parent_path(), effects, options);
}

LoadedScene load_scene(const std::filesystem::path& path, const EffectSet& effects,
                       const LoadOptions& options) {
  if (is_model_file(path)) {
    Document document("[[objects]]", path.string());
    document.set_text("objects.0.name", path.stem().string());
    document.set_text("objects.0.model", path.string());
    return load_document(document, path, {}, effects, options);
  }

  const std::string extension = lower_case(path.extension().string());
  if (!extension.empty() && extension != ".toml") {
    throw Error(
        {path.string()},
        "this is not a kind of file that kiln reads: .toml, .gltf, .glb, .obj, .stl, .ply or a .cpp shader");
  }
  return parse_scene(read_file(path, limits::scene_file_bytes), path, effects, options);
}

}  // namespace kiln
