#include "rasterizer/core/mesh_fins.hpp"

#include <algorithm>
#include <span>

#include "rasterizer/core/limits.hpp"
#include "rasterizer/core/mesh_smooth.hpp"
#include "rasterizer/core/transform.hpp"

namespace kiln {
namespace {

// Swelling alone gives at least this share of the width where every face is this near to the vertex normals.
constexpr double gentle_cosine = 0.9;
// Faces at a smaller angle than this, in radians, count as one plane.
constexpr double least_bend = 1e-3;

// One triangle's side of an edge.
struct HalfEdge {
  std::uint64_t ends;  // The welded vertices, the lower first.
  std::uint32_t start, end, triangle;
};

struct Fin {
  std::uint32_t start, end;
  vec3 normal, beyond;
  float first_spoke;
};

std::vector<Fin> find_fins(const MeshArrays& mesh) {
  const std::vector<std::uint32_t> leader = weld(mesh);
  const auto point = [&](std::uint32_t vertex) { return to_double(mesh.positions[vertex]); };
  std::vector<glm::dvec3> normals(mesh.triangle_count);
  std::vector<bool> is_sharp(mesh.vertex_count);
  std::vector<HalfEdge> halves;
  halves.reserve(std::size_t{3} * mesh.triangle_count);
  for (std::uint32_t t = 0; t < mesh.triangle_count; ++t) {
    const std::uint32_t* corners = &mesh.indices[std::size_t{3} * t];
    const glm::dvec3 area =
        glm::cross(point(corners[1]) - point(corners[0]), point(corners[2]) - point(corners[0]));
    if (area == glm::dvec3(0)) continue;
    normals[t] = glm::normalize(area);
    for (int k = 0; k < 3; ++k) {
      const std::uint32_t start = corners[k], end = corners[(k + 1) % 3];
      if (glm::dot(normals[t], to_double(mesh.normals[start])) < gentle_cosine)
        is_sharp[leader[start]] = true;
      const auto [low, high] = std::minmax(leader[start], leader[end]);
      halves.push_back({std::uint64_t{low} << 32 | high, start, end, t});
    }
  }
  std::ranges::stable_sort(halves, {}, &HalfEdge::ends);

  std::vector<Fin> fins;
  for (std::size_t first = 0, end = 0; first < halves.size(); first = end) {
    while (end < halves.size() && halves[end].ends == halves[first].ends) ++end;
    const HalfEdge &half = halves[first], &other = halves[end - 1];
    // Where more faces meet, or two that disagree about the outside, there is no telling which way is out.
    if (end - first > 2 || (end - first == 2 && leader[half.start] == leader[other.start])) continue;
    const glm::dvec3 along = glm::normalize(point(half.end) - point(half.start));
    const glm::dvec3 &normal = normals[half.triangle], &beyond = normals[other.triangle];
    const double bend =
        glm::dot(glm::cross(normal, beyond), along);  // Below 0 in a groove, which has no outline.
    if (end - first == 1 || (std::abs(bend) <= least_bend && glm::dot(normal, beyond) < 0)) {
      fins.push_back(
          {half.start, half.end, to_float(normal), to_float(glm::cross(along, normal)), first_rim_spoke});
    } else if (bend > least_bend && (is_sharp[leader[half.start]] || is_sharp[leader[half.end]])) {
      fins.push_back({half.start, half.end, to_float(normal), to_float(beyond), first_crease_spoke});
    }
  }
  return fins;
}

template <class T>
std::vector<T> copy_of(const T* values, std::size_t count) {
  return values ? std::vector<T>(values, values + count) : std::vector<T>();
}

}  // namespace

std::optional<MeshData> add_fins(const MeshArrays& mesh) {
  const std::vector<Fin> fins = find_fins(mesh);
  if (fins.empty() || mesh.vertex_count + 6 * fins.size() > limits::mesh_vertices) return std::nullopt;
  MeshData data{.positions = copy_of(mesh.positions, mesh.vertex_count),
                .normals = copy_of(mesh.normals, mesh.vertex_count),
                .uvs = copy_of(mesh.uvs, mesh.vertex_count),
                .uvs2 = copy_of(mesh.uvs2, mesh.vertex_count),
                .colors = std::vector(mesh.vertex_count, vec4(1)),
                .indices = copy_of(mesh.indices, std::size_t{3} * mesh.triangle_count)};
  for (const Fin& fin : fins) {
    const auto first = static_cast<std::uint32_t>(data.positions.size());
    const auto add_spoke = [&](std::uint32_t vertex, float number) {
      data.positions.push_back(mesh.positions[vertex]);
      data.normals.push_back(fin.normal);
      data.colors.emplace_back(fin.beyond, number);
      if (mesh.uvs) data.uvs.push_back(mesh.uvs[vertex]);
      if (mesh.uvs2) data.uvs2.push_back(mesh.uvs2[vertex]);
    };
    for (const float spoke : {0.0f, 1.0f, 2.0f}) add_spoke(fin.start, -(fin.first_spoke + spoke));
    for (const float spoke : {2.0f, 1.0f, 0.0f}) add_spoke(fin.end, fin.first_spoke + spoke);
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 5, 2, 3, 5, 3, 4, 5})
      data.indices.push_back(first + corner);
  }
  return data;
}

}  // namespace kiln
