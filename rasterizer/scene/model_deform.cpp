#include "rasterizer/scene/model_deform.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace kiln {
namespace {

template <class T>
std::vector<T> copy_of(const T* values, std::size_t count) {
  std::vector<T> copy;
  if (!values) return copy;
  copy.reserve(count + 1);  // Mesh appends one.
  copy.assign(values, values + count);
  return copy;
}

MeshData copy_of(const MeshArrays& mesh) {
  const std::size_t n = mesh.vertex_count;
  return {copy_of(mesh.positions, n),
          copy_of(mesh.normals, n),
          copy_of(mesh.uvs, n),
          copy_of(mesh.uvs2, n),
          copy_of(mesh.colors, n),
          copy_of(mesh.tangents, n),
          copy_of(mesh.indices, std::size_t{3} * mesh.triangle_count)};
}

template <class T>
void add_offsets(std::vector<T>& values, const std::vector<vec3>& offsets, float weight) {
  for (std::size_t i = 0; i < std::min(values.size(), offsets.size()); ++i) {
    for (int axis = 0; axis < 3; ++axis) values[i][axis] += weight * offsets[i][axis];
  }
}

// Weights should add up to 1, but rounded ones do not. A vertex without any follows the first joint.
Placement blend(const ModelPart& part, std::span<const glm::mat4> joints, std::size_t vertex) {
  glm::mat4 sum(0);
  float total = 0;
  for (const std::vector<Influence>& set : part.influences) {
    for (int k = 0; k < 4; ++k) {
      const float weight = set[vertex].weights[k];
      if (weight == 0) continue;
      sum += joints[set[vertex].joints[k]] * weight;
      total += weight;
    }
  }
  const glm::mat4 m = total > 0 ? sum * (1 / total) : joints[0];
  const auto column = [&](int i) { return vec3(m[i].x, m[i].y, m[i].z); };
  return {column(0), column(1), column(2), column(3)};
}

void skin_vertex(MeshData& data, std::size_t i, const Placement& move) {
  data.positions[i] = move.point(data.positions[i]);
  if (data.normals.empty()) return;
  // The cofactor matrix keeps normals at right angles to a surface that is stretched.
  const Placement cofactors{cross(move.y, move.z), cross(move.z, move.x), cross(move.x, move.y), {}};
  const float handedness = dot(move.x, cofactors.x) < 0 ? -1 : 1;
  data.normals[i] = normalize(cofactors.direction(data.normals[i])) * handedness;
  if (data.tangents.empty()) return;
  data.tangents[i] = {normalize(move.direction(data.tangents[i].xyz())), data.tangents[i].w * handedness};
}

}  // namespace

std::shared_ptr<const Mesh> deform(const ModelPart& part, std::span<const double> weights,
                                   std::span<const glm::mat4> joints) {
  weights = weights.first(std::min(weights.size(), part.targets.size()));
  const bool is_morphed =
      std::any_of(weights.begin(), weights.end(), [](double weight) { return weight != 0; });
  if (!is_morphed && joints.empty()) return part.mesh;

  MeshData data = copy_of(part.mesh->arrays());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    add_offsets(data.positions, part.targets[i].positions, float(weights[i]));
    add_offsets(data.normals, part.targets[i].normals, float(weights[i]));
    add_offsets(data.tangents, part.targets[i].tangents, float(weights[i]));
  }
  if (!joints.empty()) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, data.positions.size(), 8192),
                      [&](const auto& range) {
                        for (std::size_t i = range.begin(); i < range.end(); ++i)
                          skin_vertex(data, i, blend(part, joints, i));
                      });
  }
  return std::make_shared<const Mesh>(std::move(data));
}

}  // namespace kiln
