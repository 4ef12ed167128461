#include "rasterizer/scene/cast.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "rasterizer/core/affine.hpp"
#include "rasterizer/core/limits.hpp"
#include "rasterizer/pipeline/full_screen.hpp"
#include "rasterizer/scene/crowd.hpp"
#include "rasterizer/scene/shapes.hpp"

namespace kiln {
namespace {

// Velocities are measured from now to this much later, so that a move counts from its first key on.
constexpr double instant = 0x1p-13;

void check_total(std::size_t total, std::size_t limit, const char* things, const SceneObject& last) {
  if (total > limit)
    throw Error(last.place, fmt::format("the scene passes the limit of {} {}", limit, things));
}

double looped(double time, double duration) {
  const bool outside = time < 0 || time > duration;
  return outside && duration > 0 ? time - duration * std::floor(time / duration) : time;
}

void stand_upright(Pose& pose) {
  const glm::dmat4 z_to_y(affine::turn({1, 0, 0}, -90));
  for (PlacedMesh& placed : pose.meshes) placed.to_model = z_to_y * placed.to_model;
  for (ModelCamera& camera : pose.cameras) camera.view.camera_to_world = z_to_y * camera.view.camera_to_world;
  for (Light& light : pose.lights) {
    light.position = to_float(affine::point(z_to_y, to_double(light.position)));
    light.direction = to_float(affine::direction(z_to_y, to_double(light.direction)));
  }
}

// The draws of one copy of an object.
struct Run {
  struct Step {
    const Mesh* mesh;
    glm::dmat4 to_outer;  // To the world, or in a crowd to the copy.
    std::uint32_t slot, pass;
    Topology topology;
  };

  std::uint32_t object = 0;
  std::size_t first_draw = 0;
  bool is_carried = false;  // Moved by keys or a parent, on top of any walking.
  std::size_t copies = 1;
  std::vector<Step> steps;
};

struct DrawWriter {
  const Cast& cast;
  const Snapshot soon;
  const MaterialTable& materials;
  DrawList& list;

  Run plan(std::uint32_t object, const Crowd* crowd, std::size_t first_draw) const {
    const Snapshot::Placed& placed = cast.snapshot.objects[object];
    const Snapshot::Placed& next = soon.objects[object];
    Run run{object, first_draw,
            next.crowd_to_world != placed.crowd_to_world || next.to_copy != placed.to_copy,
            crowd ? crowd->count : 1};
    for (const PlacedMesh& part : cast.poses[object].meshes) {
      list.owned.push_back(part.mesh);
      const glm::dmat4 to_outer = (crowd ? placed.to_copy : placed.to_world) * part.to_model;
      for (std::uint32_t pass = 0; pass < materials.passes(object, part.material).size(); ++pass) {
        run.steps.push_back({part.mesh.get(), to_outer, part.material, pass, part.topology});
      }
    }
    return run;
  }

  void write_single(const Run& run) const {
    const glm::dvec3 moved = affine::origin(soon.objects[run.object].to_world) -
                             affine::origin(cast.snapshot.objects[run.object].to_world);
    Draw* draw = list.draws.data() + run.first_draw;
    for (const Run::Step& step : run.steps) {
      *draw++ = {step.mesh, step.to_outer, to_float(moved / instant),
                 materials.passes(run.object, step.slot)[step.pass], run.object};
    }
  }

  void write_copy(const Run& run, std::uint32_t index, const Copy& copy,
                  const glm::dmat4& copy_to_world) const {
    const Snapshot::Placed& now = cast.snapshot.objects[run.object];
    const Snapshot::Placed& next = soon.objects[run.object];
    glm::dvec4 velocity = now.crowd_to_world * (copy.rate * now.to_copy[3]);
    if (run.is_carried) {
      const glm::dvec4 there = next.crowd_to_world * (copy.to_crowd * next.to_copy[3]);
      velocity += (there - now.crowd_to_world * (copy.to_crowd * now.to_copy[3])) / instant;
    }
    const std::uint32_t variant = cast.scene.objects[run.object].crowd ? copy.variant : 0;
    Draw* draw = list.draws.data() + run.first_draw + index * run.steps.size();
    for (const Run::Step& step : run.steps) {
      *draw++ = {step.mesh, affine::compose(copy_to_world, step.to_outer), to_float(velocity),
                 materials.passes(run.object, step.slot, variant)[step.pass], run.object};
    }
  }

  void write_crowd(int root, const std::vector<Run>& members) const {
    const Crowd& crowd = *cast.scene.objects[root].crowd;
    const CrowdLayout layout(crowd);
    tbb::parallel_for(tbb::blocked_range<std::uint32_t>(0, crowd.count, 512), [&](const auto& range) {
      for (std::uint32_t index = range.begin(); index < range.end(); ++index) {
        const Copy copy = layout.copy(index, cast.snapshot.time);
        const glm::dmat4 copy_to_world =
            affine::compose(cast.snapshot.objects[root].crowd_to_world, copy.to_crowd);
        for (const Run& run : members) write_copy(run, index, copy, copy_to_world);
      }
    });
  }

  // Each copy is seen from another side, and so needs quads of its own.
  void widen_points_and_lines(const Run& run) const try {
    for (std::size_t step = 0; step < run.steps.size(); ++step) {
      if (run.steps[step].topology == Topology::triangles) continue;
      const std::size_t first_mesh = list.owned.size();
      list.owned.resize(first_mesh + run.copies);
      tbb::parallel_for(std::size_t{0}, run.copies, [&](std::size_t copy) {
        Draw& draw = list.draws[run.first_draw + copy * run.steps.size() + step];
        const auto quads = widen(*draw.mesh, run.steps[step].topology, draw.to_world, list.view, list.height);
        list.owned[first_mesh + copy] = quads;
        draw.mesh = quads.get();
      });
    }
  } catch (const Error& error) {
    throw Error(cast.scene.objects[run.object].place,
                std::string("once its points and lines are given a width, ") + error.what());
  }
};

// A point or a line becomes two triangles.
std::size_t widened_triangles(const Run& run) {
  std::size_t triangles = 0;
  for (const Run::Step& step : run.steps) {
    if (step.topology != Topology::triangles)
      triangles += 2 * run.copies * step.mesh->arrays().triangle_count;
  }
  return triangles;
}

// Spreads each screen across the view, twice as far away as anything else.
void place_screens(const Scene& scene, DrawList& list) {
  const auto is_screen = [&](const Draw& draw) { return scene.objects[draw.object].screen; };
  const View& view = list.view;
  double distance = std::max(1.0, 2 * view.near);
  for (const Draw& draw : list.draws) {
    if (is_screen(draw)) continue;
    const Box& box = draw.mesh->bounds();
    const glm::dvec3 reach = glm::max(-to_double(box.low), to_double(box.high));
    double farthest = glm::length(affine::origin(draw.to_world) - affine::origin(view.camera_to_world));
    for (int axis = 0; axis < 3; ++axis) farthest += reach[axis] * glm::length(draw.to_world[axis]);
    distance = std::max(distance, 2 * farthest);
  }
  distance = std::min(distance, view.far * 0.999);

  const glm::dmat4 to_world = across_view(list, distance);
  for (Draw& draw : list.draws) {
    draw.is_backdrop = is_screen(draw);
    if (draw.is_backdrop) draw.to_world = to_world;
  }
}

}  // namespace

void check_model_sizes(const Scene& scene) {
  std::size_t meshes = 0;
  for (const SceneObject& object : scene.objects) {
    if (!object.model) continue;
    for (const ModelNode& node : object.model->nodes) meshes += placed_meshes(*object.model, node);
    check_total(meshes, limits::frame_meshes, "meshes", object);
  }
}

Pose pose_object(const SceneObject& object, double time) {
  Pose pose;
  if (object.model) {
    const ModelAnimation* animation = animation_of(object);
    const double model_time = object.animation_start + object.animation_speed * time;
    pose = pose_model(*object.model, animation, animation ? looped(model_time, animation->duration) : 0);
  } else if (object.mesh || object.screen) {
    pose.meshes.push_back({object.screen ? make_shape(Shape::quad) : object.mesh});
  }
  if (object.z_up) stand_upright(pose);
  return pose;
}

Cast::Cast(const Scene& scene, const Hierarchy& hierarchy, double time)
    : scene(scene), snapshot(hierarchy.at(time)), poses(scene.objects.size()) {
  std::vector<std::size_t> models;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    if (!snapshot.objects[i].visible) continue;
    if (scene.objects[i].model) {
      models.push_back(i);
    } else {
      poses[i] = pose_object(scene.objects[i], time);
    }
  }
  tbb::parallel_for(std::size_t{0}, models.size(),
                    [&](std::size_t i) { poses[models[i]] = pose_object(scene.objects[models[i]], time); });
}

void Cast::fill(const MaterialTable& materials, DrawList& list) const {
  const DrawWriter writer{*this, snapshot.hierarchy->at(snapshot.time + instant), materials, list};
  std::map<int, std::vector<Run>> runs_by_crowd;
  std::size_t draws = 0, widened = 0;
  for (std::uint32_t object = 0; object < poses.size(); ++object) {
    if (poses[object].meshes.empty()) continue;
    const int root = snapshot.hierarchy->crowd_of(object);
    const Crowd* crowd = root == Hierarchy::none ? nullptr : &*scene.objects[root].crowd;
    const Run& run = runs_by_crowd[root].emplace_back(writer.plan(object, crowd, draws));
    check_total(draws += run.steps.size() * run.copies, limits::frame_meshes, "meshes",
                scene.objects[object]);
    check_total(widened += widened_triangles(run), limits::frame_triangles, "triangles",
                scene.objects[object]);
  }

  list.draws.resize(draws);
  for (const auto& [root, runs] : runs_by_crowd) {
    if (root != Hierarchy::none) writer.write_crowd(root, runs);
    for (const Run& run : runs) {
      if (root == Hierarchy::none) writer.write_single(run);
      writer.widen_points_and_lines(run);
    }
  }
  if (std::any_of(scene.objects.begin(), scene.objects.end(),
                  [](const SceneObject& object) { return object.screen; })) {
    place_screens(scene, list);
  }
}

}  // namespace kiln
