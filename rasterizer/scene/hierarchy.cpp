#include "rasterizer/scene/hierarchy.hpp"

#include <glm/matrix.hpp>

#include "rasterizer/core/affine.hpp"

namespace kiln {
namespace {

glm::dmat3 axes_at(const SceneObject& object, double time) {
  const glm::dvec3 angles = object.rotation.at(time);
  const glm::dvec3 scale = object.scale.at(time);
  glm::dmat3 axes = affine::turn({0, 0, 1}, angles.z) * affine::turn({0, 1, 0}, angles.y) *
                    affine::turn({1, 0, 0}, angles.x);
  for (int i = 0; i < 3; ++i) axes[i] *= scale[i];
  return axes;
}

}  // namespace

glm::dvec3 Snapshot::locate(const Point& point, const glm::dmat4& to_world) const {
  if (point.follow) return affine::origin(find(point.follow).to_world) + point.at(time);
  return affine::point(to_world, point.at(time));
}

Snapshot::Placed Snapshot::find(const Reference& object) const {
  return object ? objects[hierarchy->index_of(object)] : Placed{};
}

Hierarchy::Hierarchy(std::span<const SceneObject> objects) : objects_(objects) {
  for (int i = 0; i < std::ssize(objects); ++i) {
    if (!objects[i].name.empty()) named_.emplace(objects[i].name, i);
  }
  for (const SceneObject& object : objects) {
    links_.push_back({index_of(object.parent), index_of(object.position.follow)});
  }
  sort_and_check();
  for (const int i : order_) {
    Links& links = links_[i];
    if (links.parent != none) links.crowd = links_[links.parent].crowd;
    if (!objects[i].crowd) continue;
    if (links.crowd != none) throw Error(objects[i].place, "a crowd cannot be inside another crowd");
    links.crowd = i;
  }
}

int Hierarchy::index_of(const Reference& object) const {
  if (!object) return none;
  const std::size_t count = named_.count(object.name);
  if (count == 1) return named_.find(object.name)->second;
  if (count > 1) throw Error(object.place, "more than one object is named '" + object.name + "'");
  std::vector<std::string> names;
  for (const SceneObject& known : objects_) {
    if (!known.name.empty()) names.push_back(known.name);
  }
  throw unknown_name("object", object, names);
}

// A depth-first search with a stack of its own, because a chain of parents can be any length.
void Hierarchy::sort_and_check() {
  enum class Mark { unseen, waiting, placed };
  std::vector<Mark> marks(objects_.size(), Mark::unseen);
  const auto unplaced = [&](int i) { return i != none && marks[i] != Mark::placed; };
  std::vector<int> path;
  for (int start = 0; start < std::ssize(objects_); ++start) {
    if (unplaced(start)) path.push_back(start);
    while (!path.empty()) {
      const int i = path.back();
      marks[i] = Mark::waiting;
      const bool needs_parent = unplaced(links_[i].parent);
      const int needed = needs_parent ? links_[i].parent : links_[i].followed;
      if (!unplaced(needed)) {
        marks[i] = Mark::placed;
        order_.push_back(i);
        path.pop_back();
      } else if (marks[needed] == Mark::waiting) {
        const Reference& link = needs_parent ? objects_[i].parent : objects_[i].position.follow;
        throw Error(link.place,
                    "'" + link.name + "' depends on itself: its parents and follows form a cycle");
      } else {
        path.push_back(needed);
      }
    }
  }
}

Snapshot Hierarchy::at(double time) const {
  Snapshot snapshot{this, time, std::vector<Snapshot::Placed>(objects_.size())};
  const Snapshot::Placed world;
  for (const int i : order_) {
    const SceneObject& object = objects_[i];
    const Links& links = links_[i];
    const Snapshot::Placed& parent = links.parent == none ? world : snapshot.objects[links.parent];
    const glm::dmat3 axes = axes_at(object, time);
    const glm::dmat4 anchor =
        affine::from(glm::dmat3(parent.to_world), snapshot.locate(object.position, parent.to_world));

    Snapshot::Placed& placed = snapshot.objects[i];
    placed.to_world = anchor * glm::dmat4(axes);
    placed.visible = parent.visible && object.visible.at(time) >= 0.5;
    if (links.crowd == i) {
      placed.crowd_to_world = anchor;
      placed.to_copy = glm::dmat4(axes);
    } else if (links.crowd != none) {
      placed.crowd_to_world = parent.crowd_to_world;
      placed.to_copy = object.position.follow ? glm::inverse(placed.crowd_to_world) * placed.to_world
                                              : parent.to_copy * affine::from(axes, object.position.at(time));
    }
  }
  return snapshot;
}

}  // namespace kiln
