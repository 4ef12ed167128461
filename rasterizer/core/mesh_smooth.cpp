#include "rasterizer/core/mesh_smooth.hpp"

#include <numeric>
#include <tuple>

#include "rasterizer/core/transform.hpp"

namespace kiln {

std::vector<std::uint32_t> weld(const MeshArrays& mesh) {
  const auto place = [&](std::uint32_t i) {
    return std::tie(mesh.positions[i].x, mesh.positions[i].y, mesh.positions[i].z);
  };
  std::vector<std::uint32_t> sorted(mesh.vertex_count), leader(mesh.vertex_count);
  std::iota(sorted.begin(), sorted.end(), 0);
  std::sort(sorted.begin(), sorted.end(),
            [&](std::uint32_t a, std::uint32_t b) { return place(a) < place(b); });
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    leader[sorted[i]] = i > 0 && place(sorted[i]) == place(sorted[i - 1]) ? leader[sorted[i - 1]] : sorted[i];
  }
  return leader;
}

// A face counts by the sine of its corner over the lengths of the corner's edges. That is exact for points on
// a sphere, and for a cube however its sides are split into triangles.
std::vector<vec3> welded_normals(const MeshArrays& mesh) {
  const std::vector<std::uint32_t> leader = weld(mesh);
  std::vector<glm::dvec3> sums(mesh.vertex_count, glm::dvec3(0));
  for (std::size_t corner = 0; corner < std::size_t{3} * mesh.triangle_count; ++corner) {
    const auto point = [&](std::size_t step) {
      return to_double(mesh.positions[mesh.indices[corner - corner % 3 + (corner + step) % 3]]);
    };
    const glm::dvec3 first = point(1) - point(0), second = point(2) - point(0);
    const double squares = glm::dot(first, first) * glm::dot(second, second);
    if (squares > 0) sums[leader[mesh.indices[corner]]] += glm::cross(first, second) / squares;
  }

  std::vector<vec3> normals(mesh.vertex_count + 1);
  for (std::uint32_t i = 0; i < mesh.vertex_count; ++i) {
    const glm::dvec3& sum = sums[leader[i]];
    if (glm::dot(sum, sum) > 0) {
      normals[i] = to_float(glm::normalize(sum));
    } else if (mesh.normals) {
      normals[i] = mesh.normals[i];
    }
  }
  return normals;
}

}  // namespace kiln
