#include "rasterizer/scene/lighting.hpp"

#include "rasterizer/core/affine.hpp"

namespace kiln {
namespace {

vec3 unit_direction(const glm::dmat4& to_world, const glm::dvec3& direction) {
  return to_float(glm::normalize(affine::direction(to_world, direction)));
}

Light evaluate(const SceneLight& source, const Snapshot& snapshot, const glm::dmat4& to_world) {
  const double time = snapshot.time;
  const glm::dvec3 position = snapshot.locate(source.position, to_world);
  const glm::dvec3 direction = source.target ? snapshot.locate(*source.target) - position
                                             : affine::direction(to_world, source.direction.at(time));
  const Color color = source.color.at(time);
  const double outer_angle = source.outer_angle.at(time);
  Light light{.type = source.type,
              .position = to_float(position),
              .color = {color.x, color.y, color.z},
              .intensity = float(source.intensity.at(time)),
              .range = float(source.range.at(time)),
              .cos_inner = float(math::cos_degrees(std::min(source.inner_angle.at(time), outer_angle))),
              .cos_outer = float(math::cos_degrees(outer_angle)),
              .casts_shadows = source.shadows};
  if (source.type == LightType::point) return light;
  if (direction == glm::dvec3(0)) throw Error(source.place, "the light's direction has no length");
  light.direction = to_float(glm::normalize(direction));
  return light;
}

// A model that is scaled stays lit as it was.
Light placed_with_model(Light light, const glm::dmat4& to_world) {
  const auto scale = float(glm::length(to_world[2]));
  light.position = to_float(affine::point(to_world, to_double(light.position)));
  light.direction = unit_direction(to_world, to_double(light.direction));
  light.range *= scale;
  if (light.type != LightType::directional) light.intensity *= scale * scale;
  return light;
}

// Directional lights work at any scale, and these go with the camera, so no side is ever seen in the dark.
std::vector<Light> default_rig(const View& view) {
  const auto from = [&](const glm::dvec3& side, float intensity) {
    return Light{
        .direction = unit_direction(view.camera_to_world, -side), .intensity = intensity, .is_default = true};
  };
  return {from({-0.5, 0.7, 0.75}, 0.7f), from({0.8, -0.1, 0.5}, 0.15f)};
}

}  // namespace

void fill_lights(const Cast& cast, DrawList& list) {
  list.lights.clear();
  if (cast.scene.lights) {
    for (const SceneLight& light : *cast.scene.lights) {
      const Snapshot::Placed parent = cast.snapshot.find(light.parent);
      if (parent.visible) list.lights.push_back(evaluate(light, cast.snapshot, parent.to_world));
    }
    return;
  }
  for (std::size_t object = 0; object < cast.poses.size(); ++object) {
    for (const Light& light : cast.poses[object].lights) {
      list.lights.push_back(placed_with_model(light, cast.snapshot.objects[object].to_world));
    }
  }
  if (list.lights.empty()) list.lights = default_rig(list.view);
}

}  // namespace kiln
