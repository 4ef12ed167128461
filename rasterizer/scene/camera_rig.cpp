#include "rasterizer/scene/camera_rig.hpp"

#include "rasterizer/scene/affine.hpp"
#include "rasterizer/scene/extent.hpp"

namespace kiln {
namespace {

using glm::dmat3;
using glm::dvec2;
using glm::dvec3;
using Points = std::vector<dvec3>;

constexpr double filled_share = 0.88;  // Of the image's width or height.
constexpr int framed_directions = 47;
const dvec2 three_quarter_view(30, 20), front_view(0, 15);

// The camera's right, up and backward axes. Looking straight down, the top of the image is the world's far
// side.
dmat3 axes_looking(const dvec3& backward, const dvec3& up) {
  dvec3 right = glm::cross(up, backward);
  if (glm::length(right) < 1e-9) {
    right = std::abs(backward.x) < 0.9 ? dvec3(1, 0, 0) : dvec3(0, 0, -1);
    right -= backward * glm::dot(right, backward);
  }
  right = glm::normalize(right);
  return {right, glm::cross(backward, right), backward};
}

bool is_orthographic(const SceneCamera& camera) { return camera.orthographic || camera.height; }

// A view's half width and half height at a distance of 1, less the margin.
dvec2 framed_slopes(const Scene& scene, double time) {
  const double slope = filled_share * affine::half_angle_slope(scene.camera.fov.at(time));
  return {slope * scene.image.width / scene.image.height, slope};
}

// Moves `target` sideways until the points have equal margins on opposite sides. Each side of the view is a
// plane, pushed in until it touches a point; the camera is midway between two such planes.
dvec3 centred_in_view(const Points& points, const dvec3& target, const dmat3& axes, const dvec2& slopes) {
  dvec2 low(HUGE_VAL), high(-HUGE_VAL);
  for (const dvec3& point : points) {
    const dvec3 seen = (point - target) * axes;
    low = glm::min(low, dvec2(seen) - slopes * seen.z);
    high = glm::max(high, dvec2(seen) + slopes * seen.z);
  }
  return target + axes * dvec3((low + high) * 0.5, 0);
}

View without_scale(View view) {
  const dmat3 axes(view.camera_to_world);
  view.camera_to_world = affine::from(axes_looking(glm::normalize(axes[2]), glm::normalize(axes[1])),
                                      affine::origin(view.camera_to_world));
  return view;
}

View model_view(const Cast& cast, const Reference& wanted) {
  std::vector<std::string> names;
  for (std::size_t object = 0; object < cast.poses.size(); ++object) {
    const glm::dmat4& to_world = cast.snapshot.objects[object].to_world;
    for (const ModelCamera& camera : cast.poses[object].cameras) {
      if (wanted.name == camera.name || wanted.name == std::to_string(names.size())) {
        View view = camera.view;
        view.camera_to_world = to_world * view.camera_to_world;
        const double scale = glm::length(to_world[2]);
        for (double* length : {&view.height, &view.near, &view.far}) *length *= scale;
        return without_scale(view);
      }
      names.push_back(camera.name.empty() ? std::to_string(names.size()) : camera.name);
    }
  }
  throw unknown_name("camera", wanted, names);
}

}  // namespace

CameraRig::CameraRig(const Scene& scene, const Hierarchy& hierarchy) : scene_(scene), camera_(scene.camera) {
  if (!camera_.position && !camera_.from_model) frame(hierarchy);
}

void CameraRig::frame(const Hierarchy& hierarchy) {
  const Points points = extent_points(scene_, hierarchy);
  if (points.empty()) return;
  dvec3 low = points[0], high = points[0];
  for (const dvec3& point : points) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  const double size = high == low ? 1 : glm::length(high - low);
  const bool is_picture = high.z - low.z < 1e-6 * size && up_at(0).z == 0;
  const bool turns = camera_.turntable > 0;
  framing_ = {(low + high) * 0.5, is_picture ? dvec2(0) : turns ? front_view : three_quarter_view, 0, 0};

  const bool moves = (camera_.orbit && !camera_.orbit->keys.empty()) || !camera_.up.keys.empty() ||
                     !camera_.fov.keys.empty() || camera_.target;
  if (!moves && !turns) {
    const dvec2 slopes = is_orthographic(camera_) ? dvec2(0) : framed_slopes(scene_, 0);
    framing_.target = centred_in_view(points, framing_.target, orbit_axes(0, 0), slopes);
  }

  const int sides = turns ? framed_directions : 1;
  for (const double time : moves ? sample_times(scene_, turns ? 3 : framed_directions) : std::vector{0.0}) {
    const dvec3 target = target_at(hierarchy.at(time));
    const dvec2 steepness = 1.0 / framed_slopes(scene_, time);
    for (int side = 0; side < sides; ++side) {
      const dmat3 axes = orbit_axes(time, 360.0 * side / sides);
      for (const dvec3& point : points) {
        const dvec3 seen = (point - target) * axes;
        const double standoff = std::max(std::abs(seen.x) * steepness.x, std::abs(seen.y) * steepness.y);
        framing_.distance = std::max(framing_.distance, seen.z + std::max(standoff, size / 4));
        framing_.height = std::max(framing_.height, 2 * standoff / (steepness.y * filled_share));
      }
    }
  }
  if (framing_.height == 0) framing_.height = size;
}

dvec3 CameraRig::up_at(double time) const {
  const dvec3 up = camera_.up.at(time);
  if (up == dvec3(0)) throw Error(camera_.place, "the camera's up is [0, 0, 0], which is no direction");
  return glm::normalize(up);
}

dvec3 CameraRig::target_at(const Snapshot& snapshot) const {
  const glm::dmat4 to_world = snapshot.find(camera_.parent).to_world;
  if (camera_.target) return snapshot.locate(*camera_.target, to_world);
  return camera_.position ? affine::origin(to_world) : framing_.target;
}

dmat3 CameraRig::orbit_axes(double time, double turn) const {
  const dvec2 orbit = camera_.orbit ? camera_.orbit->at(time) : framing_.orbit;
  // With +Y up this is the identity; with +Z up it looks along +Y.
  const dmat3 from_above = axes_looking(up_at(time), up_at(time));
  const dmat3 level(from_above[0], from_above[2], -from_above[1]);
  return level * affine::turn({0, 1, 0}, orbit.x + turn) * affine::turn({1, 0, 0}, -orbit.y);
}

View CameraRig::own_view(const Snapshot& snapshot, double turn) const {
  const double time = snapshot.time;
  const dvec3 target = target_at(snapshot);
  const double zoom = camera_.zoom.at(time);
  View view{.orthographic = is_orthographic(camera_), .fov = camera_.fov.at(time)};
  if (camera_.position) {
    dvec3 position = snapshot.locate(*camera_.position, snapshot.find(camera_.parent).to_world);
    if (position == target) {
      throw Error(camera_.place,
                  "the camera is on its target, so it has no direction to look in; "
                  "move its position or its target");
    }
    const dmat3 turned = affine::turn(up_at(time), turn);
    const dmat3 axes = turned * axes_looking(glm::normalize(position - target), up_at(time));
    if (turn != 0) position = target + turned * (position - target);
    view.camera_to_world = affine::from(axes, position);
    view.height = 2 * glm::length(position - target) * affine::half_angle_slope(view.fov);
  } else {
    const dmat3 axes = orbit_axes(time, turn);
    const double distance = camera_.distance ? camera_.distance->at(time) : framing_.distance;
    view.camera_to_world =
        affine::from(axes, target + axes[2] * (view.orthographic ? distance : distance / zoom));
    view.height = framing_.height / zoom;
  }
  if (camera_.height) view.height = camera_.height->at(time);
  return view;
}

View CameraRig::view(const Cast& cast, int view) const {
  // The camera goes clockwise as seen from above, so the second view shows a front that faces screen-right.
  const double turn = camera_.turntable > 0 ? -360.0 * view / camera_.turntable : 0;
  View result = camera_.from_model ? model_view(cast, camera_.from_model) : own_view(cast.snapshot, turn);
  if (camera_.near) result.near = camera_.near->at(cast.snapshot.time);
  if (camera_.far) result.far = camera_.far->at(cast.snapshot.time);
  if (result.near >= result.far) throw Error(camera_.place, "the camera's near must be less than its far");
  return result;
}

}  // namespace kiln
