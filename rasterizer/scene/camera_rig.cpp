#include "rasterizer/scene/camera_rig.hpp"

#include "rasterizer/core/affine.hpp"
#include "rasterizer/scene/extent.hpp"

namespace kiln {
namespace {

using affine::axes_looking;
using glm::dmat3;
using glm::dvec2;
using glm::dvec3;
using Points = std::vector<dvec3>;

constexpr double filled_share = 0.88;  // Of the image's width or height.
constexpr int framed_directions = 47;
constexpr int centring_rounds = 3;
const dvec2 three_quarter_view(30, 25), front_view(0, 15);

bool is_orthographic(const SceneCamera& camera) { return camera.orthographic || camera.height; }

template <class T>
bool has_keys(const std::optional<Animated<T>>& value) {
  return value && !value->keys.empty();
}

// An automatic camera stands as near as it can, where a wide angle would distort.
double fov_at(const SceneCamera& camera, double time) {
  if (camera.fov) return camera.fov->at(time);
  return camera.position || camera.distance ? 45 : 30;
}

// A view's half width and half height at a distance of 1, less the margin.
dvec2 framed_slopes(const SceneCamera& camera, ivec2 image_size, double time) {
  const double slope = filled_share * affine::half_angle_slope(fov_at(camera, time));
  return {slope * image_size.x / image_size.y, slope};
}

// How far back a camera must stand, and how tall an orthographic view must be, to hold the points.
struct Fit {
  double distance = 0, height = 0;

  void add(const Points& points, const dvec3& target, const dmat3& axes, const dvec2& slopes,
           double least_gap) {
    const dvec2 steepness = 1.0 / slopes;
    double widest = 0, farthest = distance;
    for (const dvec3& point : points) {
      const dvec3 seen = (point - target) * axes;
      const double gap = std::max(std::abs(seen.x) * steepness.x, std::abs(seen.y) * steepness.y);
      farthest = std::max(farthest, seen.z + std::max(gap, least_gap));
      widest = std::max(widest, gap);
    }
    distance = farthest;
    height = std::max(height, 2 * widest * slopes.y / filled_share);
  }
};

// The point beside `target` that is seen in the middle of the points. `nearness` is 1 / the camera's
// distance, or 0 without perspective.
dvec3 apparent_middle(const Points& points, const dvec3& target, const dmat3& axes, double nearness) {
  dvec2 low(HUGE_VAL), high(-HUGE_VAL);
  for (const dvec3& point : points) {
    const dvec3 seen = (point - target) * axes;
    const dvec2 projected = dvec2(seen) / (1 - seen.z * nearness);
    low = glm::min(low, projected);
    high = glm::max(high, projected);
  }
  return target + axes * dvec3((low + high) * 0.5, 0);
}

View model_view(const Cast& cast, const Reference& wanted) {
  std::vector<std::string> names;
  std::vector<View> views;
  for (std::size_t object = 0; object < cast.poses.size(); ++object) {
    const glm::dmat4& to_world = cast.snapshot.objects[object].to_world;
    for (const ModelCamera& camera : cast.poses[object].cameras) {
      names.push_back(camera.name);
      View& view = views.emplace_back(camera.view);
      view.camera_to_world = affine::without_scale(to_world * view.camera_to_world);
      for (double* length : {&view.height, &view.near, &view.far}) *length *= glm::length(to_world[2]);
    }
  }
  return views[index_of_name_or_number("camera", wanted, std::move(names))];
}

}  // namespace

CameraRig::CameraRig(const Scene& scene, const Hierarchy& hierarchy, const MaterialTable& materials,
                     ivec2 image_size)
    : scene_(scene), camera_(scene.camera) {
  if (camera_.from_model && camera_.turntable > 0) {
    throw Error(camera_.from_model.place, "a model's camera has no target for a turntable to go around");
  }
  if (!camera_.position && !camera_.from_model) frame(hierarchy, materials, image_size);
}

void CameraRig::frame(const Hierarchy& hierarchy, const MaterialTable& materials, ivec2 image_size) {
  const Points points = extent_points(scene_, hierarchy);
  if (points.empty()) return;
  const auto [low, high] = bounds_of(points);
  const double size = high == low ? 1 : glm::length(high - low);
  const bool is_picture = high.z - low.z < 1e-6 * size && up_at(0).z == 0;
  const bool turns = camera_.turntable > 0;
  framing_ = {(low + high) * 0.5, is_picture ? dvec2(0) : turns ? front_view : three_quarter_view};

  const bool moves =
      has_keys(camera_.orbit) || has_keys(camera_.fov) || !camera_.up.keys.empty() || camera_.target;
  // Moving the camera changes the perspective, so centring takes a few rounds.
  for (int round = 0; round < centring_rounds && !moves && !turns; ++round) {
    Fit fit;
    fit.add(points, framing_.target, orbit_axes(0, 0), framed_slopes(camera_, image_size, 0), size / 4);
    const double nearness = is_orthographic(camera_) ? 0 : 1 / fit.distance;
    framing_.target = apparent_middle(points, framing_.target, orbit_axes(0, 0), nearness);
  }

  Fit fit;
  const Billboards billboards(scene_, hierarchy, materials);
  const int sides = turns ? framed_directions : 1;
  for (const double time : moves ? sample_times(scene_, turns ? 3 : framed_directions) : std::vector{0.0}) {
    const dvec3 target = target_at(hierarchy.at(time));
    for (int side = 0; side < sides; ++side) {
      const dmat3 axes = orbit_axes(time, 360.0 * side / sides);
      const dvec2 slopes = framed_slopes(camera_, image_size, time);
      fit.add(points, target, axes, slopes, size / 4);
      fit.add(billboards.corners(axes), target, axes, slopes, size / 4);
    }
  }
  framing_.distance = fit.distance;
  framing_.height = fit.height > 0 ? fit.height : size;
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
  View view{.orthographic = is_orthographic(camera_), .fov = fov_at(camera_, time)};
  const double closer = view.orthographic ? 1 : zoom;
  if (camera_.position) {
    dvec3 position = snapshot.locate(*camera_.position, snapshot.find(camera_.parent).to_world);
    if (position == target) {
      throw Error(camera_.place,
                  "the camera is on its target, so it has no direction to look in; "
                  "move its position or its target");
    }
    const dmat3 turned = affine::turn(up_at(time), turn);
    const dmat3 axes = turned * axes_looking(glm::normalize(position - target), up_at(time));
    if (turn != 0 || closer != 1) position = target + turned * (position - target) / closer;
    view.camera_to_world = affine::from(axes, position);
    view.height = 2 * glm::length(position - target) * affine::half_angle_slope(view.fov);
  } else {
    const dmat3 axes = orbit_axes(time, turn);
    const double distance = camera_.distance ? camera_.distance->at(time) : framing_.distance;
    view.camera_to_world = affine::from(axes, target + axes[2] * (distance / closer));
    view.height = framing_.height;
  }
  if (camera_.height) view.height = camera_.height->at(time);
  view.height /= zoom;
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
