#include "tools/studio/worker/edited_scene.hpp"

#include "rasterizer/scene/uniforms.hpp"
#include "tools/studio/worker/values.hpp"

namespace kiln::studio {
namespace {

// The key that all materials have, as a table of one parameter.
constexpr Color white{1, 1, 1};
const Param color_param{"color",      "Multiplies the texture", ParamType::color, ParamShape::single, 0,
                        sizeof(Color)};
const Record common_params{sizeof(Color), &white, {&color_param, 1}};

// A lone model gets a material, so that its effect has controls. Each part keeps its own look under it.
Scene with_material(Scene scene, const EffectSet& effects) {
  if (!scene.materials.empty() || scene.objects.size() != 1 || !scene.objects[0].model) return scene;
  scene.materials.push_back({"model", scene.effect ? scene.effect : Reference(effects.lit)});
  scene.objects[0].material = "model";
  return scene;
}

// A colour on a model would replace its parts' textures.
bool offers_color(const Scene& scene, const Material& material) {
  const auto is_model = [](const SceneObject& object) { return object.model != nullptr; };
  return material.color || material.texture.image ||
         std::none_of(scene.objects.begin(), scene.objects.end(), is_model);
}

}  // namespace

EditedScene::EditedScene(const PreparedScene& saved)
    : saved_(saved),
      editable_(with_material(saved.scene(), saved.effects())),
      orbit_(saved),
      edited_(saved) {}

// None if --effect has replaced the material's own effect, which its settings are for.
const Record& EditedScene::params_of(const Material& material) const {
  static const Record none;
  const Effect& own = saved_.effects().find(material.effect);
  return editable_.effect && &saved_.effects().find(editable_.effect) != &own ? none : own.info().uniforms;
}

void EditedScene::edit_material(Material& material, const Json& edit) const {
  const std::vector<Json> path = edit.at("path");
  const std::string name = path.at(0);
  if (find_param(params_of(material), name)) {
    edit_settings(material.settings, params_of(material), path, edit.at("value"));
  } else if (find_param(common_params, name)) {
    Setting::Items common;
    edit_settings(common, common_params, path, edit.at("value"));
    material.color = std::get<Animated<Color>>(common.at(0).value);
  }
}

void EditedScene::apply(const Json& edits) {
  if (edits == edits_) return;
  const Json values = edits.value("values", Json::array()), moves = edits.value("moves", Json::object()),
             camera = edits.value("camera", Json());
  Scene scene = values.empty() ? saved_.scene() : editable_;
  for (Material& material : scene.materials) {
    for (const Json& edit : values) {
      if (edit.at("material") == material.name) edit_material(material, edit);
    }
  }
  for (SceneObject& object : scene.objects) {
    if (moves.contains(object.name)) object.position = to_vector(moves[object.name]);
  }
  if (!camera.is_null()) orbit_.apply(camera, scene.camera);
  edited_ = PreparedScene(std::move(scene), saved_);
  edits_ = edits;
}

Json EditedScene::saved_camera() const {
  const View view = saved_.draw_list().view;
  return {to_array(view.camera_to_world[3]), orbit_.describe(saved_.scene(), view, 0)};
}

// Those of its settings that its effect has, and its colour.
std::vector<cli::TomlEntry> EditedScene::entries_of(const Material& material) const {
  std::vector<cli::TomlEntry> entries;
  if (material.color) entries.push_back({{"color", *material.color}});
  for (const Setting& setting : material.settings) {
    if (const Param* param = find_param(params_of(material), setting.name))
      entries.push_back({setting, *param});
  }
  return entries;
}

// By the parameter's name.
std::map<std::string, std::string> EditedScene::toml_of(const Material& material) const {
  std::map<std::string, std::string> texts;
  for (const auto& [setting, param] : entries_of(material))
    texts[setting.name] = cli::toml_line(setting, param);
  return texts;
}

const Material& EditedScene::edited_material(std::size_t index) const {
  return (edited_.scene().materials.empty() ? editable_ : edited_.scene()).materials[index];
}

Json EditedScene::describe_materials(double time) const {
  const Hierarchy hierarchy(edited_.scene().objects);
  const Snapshot snapshot = hierarchy.at(time);
  std::pmr::monotonic_buffer_resource memory;
  const UniformWriter writer{snapshot, [](const Picture&, const Param&) { return Texture{}; }, memory};
  Json materials = Json::array();
  for (std::size_t i = 0; i < editable_.materials.size(); ++i) {
    const Material& material = edited_material(i);
    const Record& record = params_of(material);
    Json params = describe_params(record), values = Json::object();
    if (!record.params.empty()) values = read_values(record, writer.write(record, {}, material.settings));
    if (!find_param(record, "color") && offers_color(editable_, material)) {
      const Color color = material.color ? material.color->at(time) : white;
      params.push_back(describe_params(common_params)[0]);
      values.update(read_values(common_params, &color));
    }
    const EffectCode& effect =
        saved_.effects().find(editable_.effect ? editable_.effect : material.effect).info();
    materials.push_back({{"name", material.name},
                         {"effect", effect.name},
                         {"summary", effect.summary},
                         {"params", params},
                         {"values", values},
                         {"saved", toml_of(editable_.materials[i])}});
  }
  return materials;
}

std::string EditedScene::material_changes(std::size_t index) const {
  const Material& material = edited_material(index);
  auto saved = toml_of(editable_.materials[index]);
  cli::TomlTable table{{"materials", material.name}};
  for (const cli::TomlEntry& entry : entries_of(material)) {
    if (cli::toml_line(entry.setting, entry.param) != saved[entry.setting.name])
      table.entries.push_back(entry);
    saved.erase(entry.setting.name);
  }
  if (table.entries.empty() && saved.empty()) return "";
  std::string text = cli::toml_text(table);
  for (const auto& removed : saved) text += "# Remove " + cli::toml_line({"", removed.first}) + ".\n";
  return text + "\n";
}

std::string EditedScene::changes() const {
  const Scene& scene = edited_.scene();
  std::string text;
  if (!edits_.value("camera", Json()).is_null()) {
    const SceneCamera& camera = scene.camera;
    cli::TomlTable table{{"camera"}, {{{"position", *camera.position}}, {{"target", *camera.target}}}};
    table.entries.push_back(
        {camera.height ? Setting{"height", *camera.height} : Setting{"fov", *camera.fov}});
    if (camera.parent) table.entries.push_back({{"parent", camera.parent.name}});
    text += cli::toml_text(table) + "\n";
  }
  for (std::size_t i = 0; i < editable_.materials.size(); ++i) text += material_changes(i);
  const Json moves = edits_.value("moves", Json::object());
  for (const SceneObject& object : scene.objects) {
    if (!moves.contains(object.name)) continue;
    const std::vector<cli::TomlEntry> entries{{{"name", object.name}}, {{"position", object.position}}};
    text += cli::toml_text({.path = {"objects"}, .entries = entries, .is_array_item = true}) + "\n";
  }
  if (!text.empty()) text.pop_back();
  return text;
}

}  // namespace kiln::studio
