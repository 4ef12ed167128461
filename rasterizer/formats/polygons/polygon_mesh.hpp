// What OBJ, PLY and STL files have in common: faces whose corners pick each attribute separately.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rasterizer/scene/model.hpp"

namespace kiln {

struct Corner {
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  std::uint32_t position = none, uv = none, normal = none;
};

// Faces without normals are smoothed with the neighbours that share their group.
// These two groups are special.
namespace smoothing {
inline constexpr std::uint32_t off = 0;
inline constexpr std::uint32_t by_angle = ~std::uint32_t{0};
}  // namespace smoothing

struct PolygonMesh {
  // Triangles from `first` up to the next run are drawn alike.
  struct Run {
    std::size_t first;
    std::uint32_t material;
    Topology topology;
  };

  std::vector<glm::dvec3> positions;
  std::vector<vec4> colors;  // None, or one for each position.
  std::vector<vec2> uvs;
  std::vector<vec3> normals;

  std::vector<Corner> corners;                  // Three for each triangle.
  std::vector<std::uint32_t> smoothing_groups;  // One for each triangle.
  std::vector<vec4> triangle_colors;            // None, or one for each triangle.
  std::vector<Run> runs;
  std::vector<bool> backed;  // What find_backed_faces() gives. add_shape() fills it in.
  // Polygons that came before their positions, by where their triangles' corners are to go.
  std::vector<std::pair<std::size_t, std::vector<Corner>>> uncut;

  bool is_backed(std::size_t triangle) const { return !backed.empty() && backed[triangle]; }
  std::size_t end_of_run(std::size_t i) const {
    return i + 1 < runs.size() ? runs[i + 1].first : corners.size() / 3;
  }

  // Adds a polygon, a chain of lines or a set of points.
  void add(std::span<const Corner> element, Topology topology, std::uint32_t material, std::uint32_t group);
  // Adds every position as a point, for files that have nothing else.
  void add_point_cloud(std::uint32_t material);
};

// These formats do not say which side is the front, or what a surface without a material looks like.
ModelMaterial plain_material(bool has_colors);

// From the sRGB numbers that these formats store, 0..1 each.
vec4 linear_vertex_color(const vec4& encoded);

// Adds a node that shows these parts.
void add_shape(Model& model, std::vector<ModelPart> parts);

// Adds a copy of a material that hides its back, for faces that lie back to back. Returns its number.
std::uint32_t add_one_sided(Model& model, std::uint32_t material);

// Adds a node with a part for each material. Every corner's indices must be in range.
void add_shape(Model& model, PolygonMesh mesh);

}  // namespace kiln
