// Writes small model files, and measures what comes back.
#pragma once

#include <string>
#include <vector>

#include "rasterizer/formats/model_file.hpp"
#include "rasterizer/scene/model_pose.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace kiln::test {

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  REQUIRE(text.find(from) != std::string::npos);
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline Model read_text(const std::string& name, const std::string& content) {
  const TempDir folder;
  return read_model(folder.write(name, content));
}

// The corners of every triangle, in the model's space.
inline std::vector<glm::dvec3> corners_of(const Pose& pose) {
  std::vector<glm::dvec3> corners;
  for (const PlacedMesh& placed : pose.meshes) {
    const MeshArrays& mesh = placed.mesh->arrays();
    for (std::uint32_t i = 0; i < 3 * mesh.triangle_count; ++i) {
      corners.emplace_back(placed.to_model * glm::dvec4(to_double(mesh.positions[mesh.indices[i]]), 1));
    }
  }
  return corners;
}
inline std::vector<glm::dvec3> corners_of(const Model& model) { return corners_of(pose_model(model)); }

inline const MeshArrays& first_mesh(const Model& model) { return model.shapes.at(0).at(0).mesh->arrays(); }

inline void check_near(const glm::dvec3& found, const glm::dvec3& expected, double margin = 1e-5) {
  CAPTURE(found.x, found.y, found.z, expected.x, expected.y, expected.z);
  CHECK(glm::length(found - expected) <= margin);
}
inline void check_near(const vec3& found, const glm::dvec3& expected, double margin = 1e-5) {
  check_near(to_double(found), expected, margin);
}

template <class T>
T value_of(const ModelMaterial& material, const std::string& name) {
  for (const NamedValue& value : material.values) {
    if (value.name == name) return std::get<T>(value.value);
  }
  return {};
}

}  // namespace kiln::test
