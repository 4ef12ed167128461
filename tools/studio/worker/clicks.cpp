#include "tools/studio/worker/clicks.hpp"

#include <glm/matrix.hpp>
#include <set>

#include "rasterizer/core/affine.hpp"
#include "rasterizer/scene/hierarchy.hpp"
#include "rasterizer/scene/pick.hpp"
#include "tools/studio/worker/values.hpp"

namespace kiln::studio {
namespace {

using glm::dvec3;
using DrawFilter = std::function<bool(const Draw&)>;

constexpr int list_end = 1 << 30;

struct HitList {
  const Param* list;
  const Param* point;
};

std::optional<HitList> hit_list(const PreparedScene& scene, const Material& material) {
  for (const Param& list : scene.effects().find(material.effect).info().uniforms.params) {
    if (list.shape != ParamShape::list || !list.record || !find_param(*list.record, "time")) continue;
    for (const Param& field : list.record->params) {
      if (field.type == ParamType::vec3 && field.shape != ParamShape::list) return HitList{&list, &field};
    }
  }
  return std::nullopt;
}

void add_followed(const Setting::Items& settings, std::set<std::string>& names) {
  for (const Setting& setting : settings) {
    if (const auto* point = std::get_if<Point>(&setting.value)) names.insert(point->follow.name);
    if (const auto* items = std::get_if<Setting::Items>(&setting.value)) add_followed(*items, names);
  }
}

// Whether one of the object's ancestors has one of the names.
bool rides_on(const Scene& scene, const Hierarchy& hierarchy, const SceneObject& object,
              const std::set<std::string>& names) {
  for (const SceneObject* rider = &object; rider->parent;
       rider = &scene.objects[hierarchy.index_of(rider->parent)]) {
    if (names.contains(rider->parent.name)) return true;
  }
  return false;
}

// From the ground to a point above it, found with a one-pixel camera that looks down from there.
dvec3 lift_of(const dvec3& point, const dvec3& up, double scale, DrawList list, const DrawFilter& is_ground) {
  list.width = list.height = 1;
  list.view = {affine::from(glm::dmat3(dvec3(0), dvec3(0), up), point + up * (scale / 100)), true};
  return point - pick(list, {0, 0}, is_ground).value_or(point);
}

double distance_from_camera(const DrawList& list, const dvec3& point) {
  return glm::distance(affine::origin(list.view.camera_to_world), point);
}

}  // namespace

bool can_strike(const PreparedScene& scene) {
  const std::vector<Material>& materials = scene.scene().materials;
  return std::any_of(materials.begin(), materials.end(),
                     [&](const Material& material) { return hit_list(scene, material).has_value(); });
}

Json strike(const PreparedScene& scene, const Moment& moment, const glm::dvec2& pixel) {
  const DrawList list = scene.draw_list(moment);
  Json edit;
  double nearest = HUGE_VAL;
  for (const Material& material : scene.scene().materials) {
    const std::optional<HitList> hits = hit_list(scene, material);
    if (!hits) continue;
    const auto point = pick(list, pixel, [&](const Draw& draw) {
      return scene.names(list, &draw - list.draws.data()).material == material.name;
    });
    if (!point || distance_from_camera(list, *point) >= nearest) continue;
    nearest = distance_from_camera(list, *point);
    edit = {{"material", material.name},
            {"path", {hits->list->name, list_end}},
            {"value", {{"time", moment.time}, {hits->point->name, to_array(rounded(*point, 10 * nearest))}}}};
  }
  return {{"edit", edit}};
}

std::vector<const SceneObject*> players_of(const Scene& scene) {
  std::set<std::string> followed{scene.camera.parent.name};
  const auto add = [&](const std::optional<Point>& point) {
    followed.insert(point ? point->follow.name : "");
  };
  add(scene.camera.position);
  add(scene.camera.target);
  for (const Material& material : scene.materials) add_followed(material.settings, followed);
  for (const SceneObject& object : scene.objects) add(object.position);
  for (const SceneLight& light : scene.lights.value_or(std::vector<SceneLight>())) {
    add(light.position);
    add(light.target);
  }
  followed.erase("");

  const Hierarchy hierarchy(scene.objects);
  std::vector<const SceneObject*> players;
  for (const SceneObject& object : scene.objects) {
    if (followed.contains(object.name) && !rides_on(scene, hierarchy, object, followed))
      players.push_back(&object);
  }
  return players;
}

Json move_player(const PreparedScene& prepared, const Moment& moment, const glm::dvec2& pixel,
                 const std::string& player) {
  const Scene& scene = prepared.scene();
  const Hierarchy hierarchy(scene.objects);
  const SceneObject& object = scene.objects.at(hierarchy.index_of(player));
  const Snapshot snapshot = hierarchy.at(moment.time);
  const DrawList list = prepared.draw_list(moment);
  const std::set<std::string> players{player};
  const DrawFilter is_ground = [&](const Draw& draw) {
    const SceneObject& drawn = scene.objects[draw.object];
    return !drawn.screen && drawn.name != player && drawn.position.follow.name != player &&
           !rides_on(scene, hierarchy, drawn, players);
  };
  const std::optional<dvec3> ground = pick(list, pixel, is_ground);
  if (!ground) return {{"to", nullptr}};

  const dvec3 from = affine::origin(snapshot.find(player).to_world);
  const double scale = distance_from_camera(list, *ground);
  const dvec3 to =
      *ground + lift_of(from, glm::normalize(scene.camera.up.at(moment.time)), scale, list, is_ground);
  const glm::dmat4 to_parent = glm::inverse(snapshot.find(object.parent).to_world);
  return {{"from", to_array(affine::point(to_parent, from))},
          {"to", to_array(rounded(affine::point(to_parent, to), 10 * scale))}};
}

}  // namespace kiln::studio
