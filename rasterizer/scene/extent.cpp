#include "rasterizer/scene/extent.hpp"

#include <tbb/parallel_for.h>

#include "rasterizer/core/affine.hpp"
#include "rasterizer/core/billboard.hpp"
#include "rasterizer/scene/cast.hpp"
#include "rasterizer/scene/crowd.hpp"

namespace kiln {
namespace {

using Points = std::vector<glm::dvec3>;

constexpr std::size_t point_budget = 100'000;
constexpr std::size_t pose_budget = 200'000;  // Objects times samples.
constexpr int motion_steps = 23;  // Prime, so that the samples do not all meet a cycle at the same phase.

void add_box(Points& points, const Bounds& box, const glm::dmat4& to_world) {
  for (int i = 0; i < 8; ++i) points.push_back(affine::point(to_world, box.corner(i)));
}

void add_box(Points& points, const Box& box, const glm::dmat4& to_world) {
  add_box(points, Bounds{to_double(box.low), to_double(box.high)}, to_world);
}

void add_mesh(Points& points, const Mesh& mesh, const glm::dmat4& to_world, std::size_t budget) {
  const MeshArrays& arrays = mesh.arrays();
  const std::size_t corners = std::size_t{3} * arrays.triangle_count;
  const std::size_t clusters =
      (arrays.triangle_count + MeshArrays::cluster_size - 1) / MeshArrays::cluster_size;
  if (arrays.vertex_count <= budget) {
    std::vector<char> used(arrays.vertex_count);
    for (std::size_t i = 0; i < corners; ++i) used[arrays.indices[i]] = true;
    for (std::size_t i = 0; i < used.size(); ++i) {
      if (used[i]) points.push_back(affine::point(to_world, to_double(arrays.positions[i])));
    }
  } else if (8 * clusters <= budget) {
    for (const Box& box : std::span(arrays.clusters, clusters)) add_box(points, box, to_world);
  } else {
    add_box(points, mesh.bounds(), to_world);
  }
}

// A box around every place where a copy of `member`, given in a copy's space, can be.
void add_crowd(Points& points, const Points& member, const Crowd& crowd, const glm::dmat4& crowd_to_world) {
  if (member.empty() || crowd.count == 0) return;
  double radius = 0, bottom = 0, top = 0;
  for (const glm::dvec3& point : member) {
    radius = std::max(radius, glm::length(glm::dvec2(point.x, point.z)));
    bottom = std::min(bottom, point.y);
    top = std::max(top, point.y);
  }
  const double scale = std::max(crowd.scale.x, crowd.scale.y);
  const glm::dvec2 reach = CrowdLayout(crowd).reach() + radius * scale;
  add_box(points, Bounds{{-reach.x, bottom * scale, -reach.y}, {reach.x, top * scale, reach.y}},
          crowd_to_world);
}

// Replaces runs of points by the boxes around them.
Points thinned(const Points& points, std::size_t budget) {
  const std::size_t run = points.size() / (budget / 8) + 1;
  Points corners;
  for (std::size_t first = 0; first < points.size(); first += run) {
    const Bounds box = bounds_of(std::span(points).subspan(first, std::min(run, points.size() - first)));
    add_box(corners, box, glm::dmat4(1));
  }
  return corners;
}

Points points_of(const Cast& cast, std::size_t budget) {
  std::size_t meshes = 1;
  for (const Pose& pose : cast.poses) meshes += pose.meshes.size();
  Points points;
  for (std::size_t object = 0; object < cast.poses.size(); ++object) {
    if (cast.scene.objects[object].screen) continue;
    const Snapshot::Placed& placed = cast.snapshot.objects[object];
    const int root = cast.snapshot.hierarchy->crowd_of(object);
    const bool in_crowd = root != Hierarchy::none;
    Points member;
    for (const PlacedMesh& part : cast.poses[object].meshes) {
      add_mesh(in_crowd ? member : points, *part.mesh,
               (in_crowd ? placed.to_copy : placed.to_world) * part.to_model, budget / meshes);
    }
    if (in_crowd) add_crowd(points, member, *cast.scene.objects[root].crowd, placed.crowd_to_world);
  }
  return points.size() > budget ? thinned(points, budget) : points;
}

std::vector<double> affordable_times(const Scene& scene) {
  constexpr std::size_t samples_per_step = 6;
  const std::size_t affordable = pose_budget / samples_per_step / (scene.objects.size() + 1);
  return sample_times(scene, int(std::clamp<std::size_t>(affordable, 3, motion_steps)));
}

}  // namespace

std::vector<double> sample_times(const Scene& scene, int steps) {
  const double last_key = last_key_time(scene);
  if (last_key == 0) return {0};
  std::vector<double> keys = motion_key_times(scene);
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

  std::vector<double> times;
  const std::size_t stride = keys.size() / (4 * std::size_t(steps)) + 1;
  for (std::size_t i = 0; i < keys.size(); i += stride) times.push_back(std::max(keys[i], 0.0));
  for (int i = 0; i <= steps; ++i) times.push_back(last_key * i / steps);
  // Loops of different lengths go on making new poses.
  for (int i = 1; i <= steps && scene.duration > last_key; ++i) times.push_back(*scene.duration * i / steps);
  return times;
}

std::vector<glm::dvec3> extent_points(const Scene& scene, const Hierarchy& hierarchy) {
  const std::vector<double> times = affordable_times(scene);
  std::vector<Points> samples(times.size());
  tbb::parallel_for(std::size_t{0}, times.size(), [&](std::size_t i) {
    samples[i] = points_of(Cast(scene, hierarchy, times[i]), point_budget / times.size());
  });
  Points points = std::move(samples.front());
  for (const Points& sample : std::span(samples).subspan(1))
    points.insert(points.end(), sample.begin(), sample.end());
  return points;
}

Billboards::Billboards(const Scene& scene, const Hierarchy& hierarchy, const MaterialTable& materials) {
  const auto turns = [](const Material& material) { return material.billboard != Billboard::none; };
  if (std::none_of(scene.materials.begin(), scene.materials.end(), turns)) return;
  for (const double time : affordable_times(scene)) {
    const Cast cast(scene, hierarchy, time);
    for (std::size_t object = 0; object < cast.poses.size(); ++object) {
      // A crowd's box already lets its members turn.
      if (scene.objects[object].screen || hierarchy.crowd_of(object) != Hierarchy::none) continue;
      for (const PlacedMesh& part : cast.poses[object].meshes) {
        const Billboard kind = materials.billboard(materials.passes(object, part.material).front());
        if (kind == Billboard::none) continue;
        boards_.push_back(
            {part.mesh->bounds(), cast.snapshot.objects[object].to_world * part.to_model, kind});
      }
    }
  }
}

Points Billboards::corners(const glm::dmat3& camera_axes) const {
  const Camera camera = camera_at(glm::dmat4(camera_axes));
  Points points;
  for (const Board& board : boards_)
    add_box(points, board.box, facing_camera(board.to_world, camera, board.kind));
  return points;
}

}  // namespace kiln
