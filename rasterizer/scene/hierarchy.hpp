// Who is whose parent and who follows whom, and from that, where every object is at a time.
#pragma once

#include <span>
#include <unordered_map>

#include "rasterizer/scene/scene.hpp"

namespace kiln {

class Hierarchy;

struct Snapshot {
  struct Placed {
    glm::dmat4 to_world{1};
    // Inside a crowd, a copy's matrix goes between these two: crowd_to_world · copy · to_copy.
    glm::dmat4 crowd_to_world{1}, to_copy{1};
    bool visible = true;
  };

  const Hierarchy* hierarchy = nullptr;
  double time = 0;
  std::vector<Placed> objects;

  // In the world. A point that follows nothing is in the space that `to_world` leads from.
  glm::dvec3 locate(const Point& point, const glm::dmat4& to_world = glm::dmat4(1)) const;
  // The world itself for an empty reference.
  Placed find(const Reference& object) const;
};

class Hierarchy {
 public:
  static constexpr int none = -1;

  // Keeps a view of the objects. Throws Error for an unknown name, a cycle or a crowd within a crowd.
  explicit Hierarchy(std::span<const SceneObject> objects);

  // Throws Error unless the reference is empty or exactly one object has the name.
  int index_of(const Reference& object) const;
  // The object, itself or above it, whose crowd it is copied with.
  int crowd_of(std::size_t object) const { return links_[object].crowd; }

  Snapshot at(double time) const;

 private:
  struct Links {
    int parent = none, followed = none, crowd = none;
  };

  void sort_and_check();

  std::span<const SceneObject> objects_;
  std::unordered_multimap<std::string_view, int> named_;
  std::vector<Links> links_;
  std::vector<int> order_;  // Each object comes after those that it depends on.
};

}  // namespace kiln
