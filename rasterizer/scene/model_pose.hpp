// A model at one moment: animated, morphed and skinned.
#pragma once

#include <memory>
#include <vector>

#include "rasterizer/scene/model.hpp"
#include "rasterizer/scene/reference.hpp"

namespace kiln {

struct PlacedMesh {
  std::shared_ptr<const Mesh> mesh;  // The model's own, unless it is morphed or skinned.
  Topology topology = Topology::triangles;
  glm::dmat4 to_model{1};
  std::uint32_t material = 0;  // An index into Model::materials.
  std::uint32_t node = 0;      // An index into Model::nodes.
};

// Everything is in the model's own space.
struct Pose {
  std::vector<PlacedMesh> meshes;
  std::vector<ModelCamera> cameras;
  std::vector<Light> lights;
};

// Scales, then turns by a quaternion whose real part is last, then moves.
glm::dmat4 compose(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale);

// By name, or else by number. Throws Error, listing the animations that there are.
const ModelAnimation& find_animation(const Model& model, const Reference& wanted);

// Without an animation, the model at rest. Before its first key and after its last, a channel holds still.
Pose pose_model(const Model& model, const ModelAnimation* animation = nullptr, double time = 0);

// A mesh of points or lines as quads that face the camera and keep their width in pixels. The result is in
// the same space as the mesh; `to_world` leads from there to the world.
std::shared_ptr<const Mesh> widen(const Mesh& thin, Topology topology, const glm::dmat4& to_world,
                                  const View& view, int image_height);

}  // namespace kiln
