#include "tools/studio/worker/orbit.hpp"

#include <glm/matrix.hpp>

#include "rasterizer/core/affine.hpp"
#include "rasterizer/scene/extent.hpp"
#include "tools/studio/worker/values.hpp"

namespace kiln::studio {
namespace {

using glm::dvec3;

// The point straight ahead that is as far away as the middle of the scene.
dvec3 point_ahead(const PreparedScene& scene) {
  const glm::dmat4 camera = scene.draw_list().view.camera_to_world;
  const dvec3 eye = affine::origin(camera), ahead = -dvec3(camera[2]);
  double nearest = HUGE_VAL, farthest = 0;
  for (const dvec3& point : extent_points(scene.scene(), Hierarchy(scene.scene().objects))) {
    const double depth = std::max(glm::dot(point - eye, ahead), 0.0);
    nearest = std::min(nearest, depth);
    farthest = std::max(farthest, depth);
  }
  return eye + ahead * (farthest > 0 ? (nearest + farthest) / 2 : 1);
}

Point shifted(Point point, const dvec3& shift, double scale) {
  point.constant = rounded(point.constant + shift, scale);
  for (Keyframe<dvec3>& key : point.keys) key.value = rounded(key.value + shift, scale);
  return point;
}

}  // namespace

Orbit::Orbit(const PreparedScene& scene) {
  const SceneCamera& camera = scene.scene().camera;
  if (camera.from_model || (!camera.position && !camera.target)) {
    pivot_ = point_ahead(scene);
    return;
  }
  pivot_ = camera.target.value_or(Point(0, 0, 0));
  parent_ = camera.parent;
}

Json Orbit::describe(const Scene& scene, const View& view, double time) const {
  const Hierarchy hierarchy(scene.objects);
  const Snapshot snapshot = hierarchy.at(time);
  const glm::dmat4 to_world = snapshot.find(pivot_.follow ? Reference() : parent_).to_world;
  const glm::dmat3 from_world = glm::inverse(glm::dmat3(to_world));
  const dvec3 offset = affine::origin(view.camera_to_world) - snapshot.locate(pivot_, to_world);
  return {{"offset", to_array(from_world * offset)},
          {"pan", {0, 0, 0}},
          {"up", to_array(glm::normalize(from_world * scene.camera.up.at(time)))},
          {"fov", view.fov},
          {"height", view.orthographic ? Json(view.height) : Json()}};
}

void Orbit::apply(const Json& orbit, SceneCamera& camera) const {
  const dvec3 offset = to_vector(orbit.at("offset")), pan = to_vector(orbit.at("pan"));
  const double distance = glm::length(offset);
  camera = {.position = shifted(pivot_, pan + offset, distance),
            .target = shifted(pivot_, pan, distance),
            .up = camera.up,
            .parent = parent_,
            .fov = std::clamp(orbit.at("fov").get<double>(), 1e-3, 179.0),
            .near = camera.near,
            .far = camera.far};
  if (const Json& height = orbit.at("height"); !height.is_null())
    camera.height = std::max(height.get<double>(), 1e-12);
}

}  // namespace kiln::studio
