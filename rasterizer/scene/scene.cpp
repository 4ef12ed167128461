#include "rasterizer/scene/scene.hpp"

#include "rasterizer/scene/model_pose.hpp"

namespace kiln {
namespace {

struct KeyTimes {
  std::vector<double> times;

  template <class T>
  void operator()(const Animated<T>& value) {
    for (const Keyframe<T>& key : value.keys) times.push_back(key.time);
  }
  template <class T>
  void operator()(const std::optional<T>& value) {
    if (value) (*this)(*value);
  }
  void operator()(const Setting::Items& settings) {
    for (const Setting& setting : settings) std::visit(*this, setting.value);
  }
  void operator()(const std::string&) {}
  void operator()(const Picture&) {}
  void operator()(const Texture&) {}

  template <class... Values>
  void add(const Values&... values) {
    ((*this)(values), ...);
  }
};

}  // namespace

std::vector<double> motion_key_times(const Scene& scene) {
  KeyTimes keys;
  for (const SceneObject& object : scene.objects)
    keys.add(object.position, object.rotation, object.scale, object.visible);
  return keys.times;
}

double last_key_time(const Scene& scene) {
  KeyTimes keys{motion_key_times(scene)};
  const SceneCamera& camera = scene.camera;
  keys.add(scene.image.background, scene.image.exposure, camera.position, camera.target, camera.up,
           camera.orbit, camera.distance, camera.zoom, camera.fov, camera.height, camera.near, camera.far);
  for (const SceneLight& light : scene.lights.value_or(std::vector<SceneLight>{})) {
    keys.add(light.position, light.direction, light.target, light.color, light.intensity, light.range,
             light.inner_angle, light.outer_angle);
  }
  for (const Material& material : scene.materials) {
    keys.add(material.color, material.cutoff, material.uv_scale, material.uv_offset, material.settings);
    const SheetPlayback& sheet = material.playback;
    keys.add(sheet.row, sheet.column, sheet.frames, sheet.fps, material.snap, material.wobble,
             material.wobble_size, material.wobble_speed);
  }
  for (const SceneObject& object : scene.objects) {
    const ModelAnimation* animation = animation_of(object);
    if (animation && object.animation_speed != 0) {
      keys.times.push_back(animation->duration / std::abs(object.animation_speed));
    }
  }
  keys.times.push_back(0);
  return *std::max_element(keys.times.begin(), keys.times.end());
}

const ModelAnimation* animation_of(const SceneObject& object) {
  if (!object.model) return nullptr;
  if (!object.animation)
    return object.model->animations.empty() ? nullptr : &object.model->animations.front();
  if (!*object.animation) return nullptr;
  return &find_animation(*object.model, *object.animation);
}

}  // namespace kiln
