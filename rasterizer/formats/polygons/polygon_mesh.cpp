#include "rasterizer/formats/polygons/polygon_mesh.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "rasterizer/formats/assets/recentre.hpp"
#include "rasterizer/formats/polygons/backed_faces.hpp"
#include "rasterizer/formats/polygons/smooth_normals.hpp"
#include "rasterizer/formats/polygons/triangulate.hpp"

namespace kiln {
namespace {

struct TriangleRange {
  std::size_t first, end;
};

// Makes one vertex of all the corners that agree in every attribute.
class Welder {
 public:
  Welder(const PolygonMesh& mesh, const std::vector<vec3>& positions)
      : mesh_(mesh), positions_(positions), newest_at_(positions.size(), Corner::none) {
    vertices_.reserve(positions.size());
  }

  MeshData weld(const std::vector<TriangleRange>& ranges) {
    MeshData data;
    std::size_t triangles = 0;
    for (const TriangleRange& range : ranges) triangles += range.end - range.first;
    data.indices.reserve(3 * triangles);
    for (const TriangleRange& range : ranges) {
      for (std::size_t corner = 3 * range.first; corner < 3 * range.end; ++corner) {
        data.indices.push_back(vertex_for(static_cast<std::uint32_t>(corner)));
      }
    }
    fill_attributes(data);
    for (const Vertex& vertex : vertices_) newest_at_[vertex.corner.position] = Corner::none;
    vertices_.clear();
    return data;
  }

 private:
  struct Vertex {
    Corner corner;
    std::uint32_t triangle;  // The first that used it.
    std::uint32_t older;     // The previous vertex at the same position.
  };

  // Looking further would take quadratic time at the tip of a cone, and save little.
  static constexpr int search_depth = 16;

  std::uint32_t vertex_for(std::uint32_t corner) {
    const Corner& wanted = mesh_.corners[corner];
    std::uint32_t& newest = newest_at_[wanted.position];
    std::uint32_t vertex = newest;
    for (int depth = 0; vertex != Corner::none && depth < search_depth; ++depth) {
      const Vertex& other = vertices_[vertex];
      if (other.corner.uv == wanted.uv && other.corner.normal == wanted.normal &&
          (mesh_.triangle_colors.empty() ||
           mesh_.triangle_colors[other.triangle] == mesh_.triangle_colors[corner / 3])) {
        return vertex;
      }
      vertex = other.older;
    }
    vertices_.push_back({wanted, corner / 3, newest});
    return newest = static_cast<std::uint32_t>(vertices_.size() - 1);
  }

  // Empty if no vertex has the attribute.
  template <class T, class Pick>
  std::vector<T> gather(const std::vector<T>& source, Pick pick) const {
    std::vector<T> values;
    const auto has_one = [&](const Vertex& vertex) { return pick(vertex) < source.size(); };
    if (source.empty() || std::none_of(vertices_.begin(), vertices_.end(), has_one)) return values;
    values.reserve(vertices_.size() + 1);  // Mesh appends one.
    for (const Vertex& vertex : vertices_) values.push_back(has_one(vertex) ? source[pick(vertex)] : T());
    return values;
  }

  void fill_attributes(MeshData& data) const {
    const auto position = [](const Vertex& vertex) { return vertex.corner.position; };
    const auto triangle = [](const Vertex& vertex) { return vertex.triangle; };
    data.positions = gather(positions_, position);
    data.uvs = gather(mesh_.uvs, [](const Vertex& vertex) { return vertex.corner.uv; });
    data.normals = gather(mesh_.normals, [](const Vertex& vertex) { return vertex.corner.normal; });
    data.colors =
        mesh_.colors.empty() ? gather(mesh_.triangle_colors, triangle) : gather(mesh_.colors, position);
  }

  const PolygonMesh& mesh_;
  const std::vector<vec3>& positions_;
  std::vector<std::uint32_t> newest_at_;
  std::vector<Vertex> vertices_;
};

struct PartPlan {
  std::uint32_t material;
  Topology topology;
  bool is_backed;
  std::vector<TriangleRange> ranges;
};

// In the order of first use.
std::vector<PartPlan> plan_parts(const PolygonMesh& mesh) {
  std::vector<PartPlan> plans;
  std::map<std::tuple<std::uint32_t, Topology, bool>, std::size_t> numbers;
  for (std::size_t i = 0; i < mesh.runs.size(); ++i) {
    const PolygonMesh::Run& run = mesh.runs[i];
    for (std::size_t first = run.first, end = first; first < mesh.end_of_run(i); first = end) {
      const bool is_backed = mesh.is_backed(first);
      if (mesh.backed.empty()) end = mesh.end_of_run(i);
      while (end < mesh.end_of_run(i) && mesh.backed[end] == is_backed) ++end;
      const auto [entry, is_new] = numbers.try_emplace({run.material, run.topology, is_backed}, plans.size());
      if (is_new) plans.push_back({run.material, run.topology, is_backed, {}});
      plans[entry->second].ranges.push_back({first, end});
    }
  }
  return plans;
}

}  // namespace

void PolygonMesh::add(std::span<const Corner> element, Topology topology, std::uint32_t material,
                      std::uint32_t group) {
  if (runs.empty() || runs.back().material != material || runs.back().topology != topology) {
    runs.push_back({corners.size() / 3, material, topology});
  }
  const auto is_unknown = [&](const Corner& corner) { return corner.position >= positions.size(); };
  if (topology == Topology::triangles && element.size() == 3) {
    corners.insert(corners.end(), element.begin(), element.end());
  } else if (topology == Topology::triangles && std::any_of(element.begin(), element.end(), is_unknown)) {
    uncut.push_back({corners.size(), {element.begin(), element.end()}});
    // For now any of its corners will do, as long as each is used.
    for (std::size_t i = 0; i < 3 * (element.size() - 2); ++i) corners.push_back(element[i % element.size()]);
  } else if (topology == Topology::triangles) {
    triangulate(element, positions, corners);
  } else {
    const std::size_t step = topology == Topology::lines ? 1 : 0;
    for (std::size_t i = step; i < element.size(); ++i) {
      corners.insert(corners.end(), {element[i - step], element[i], element[i]});
    }
  }
  while (smoothing_groups.size() < corners.size() / 3) smoothing_groups.push_back(group);
}

void PolygonMesh::add_point_cloud(std::uint32_t material) {
  const bool has_normals = normals.size() == positions.size();
  corners.reserve(3 * positions.size());
  for (std::uint32_t i = 0; i < positions.size(); ++i) {
    const Corner point{i, Corner::none, has_normals ? i : Corner::none};
    add({&point, 1}, Topology::points, material, smoothing::off);
  }
}

ModelMaterial plain_material(bool has_colors) {
  const float grey = has_colors ? 1.0f : 0.6f;
  ModelMaterial material;
  material.surface.color = {grey, grey, grey};
  material.surface.cull = Cull::none;
  material.values = {{"metallic", 0.0f}, {"roughness", 0.5f}};
  return material;
}

vec4 linear_vertex_color(const vec4& encoded) {
  // Colours are nearly always bytes, and a scan has millions.
  static const auto table = [] {
    std::array<float, 256> linear{};
    for (int i = 0; i < 256; ++i) linear[i] = float(srgb_to_linear(i / 255.0));
    return linear;
  }();
  const auto decode = [](float value) {
    const float scaled = value > 0 ? std::min(value, 1.0f) * 255 : 0;
    const int below = std::min(int(scaled), 254);
    return table[below] + (table[below + 1] - table[below]) * (scaled - float(below));
  };
  return {decode(encoded.x), decode(encoded.y), decode(encoded.z), encoded.w};
}

void add_shape(Model& model, std::vector<ModelPart> parts) {
  model.order.push_back(static_cast<std::uint32_t>(model.nodes.size()));
  model.nodes.emplace_back().shape = static_cast<int>(model.shapes.size());
  model.shapes.push_back(std::move(parts));
}

std::uint32_t add_one_sided(Model& model, std::uint32_t material) {
  model.materials.push_back(model.materials[material]);
  model.materials.back().surface.cull = Cull::back;
  return static_cast<std::uint32_t>(model.materials.size() - 1);
}

void add_shape(Model& model, PolygonMesh mesh) {
  for (const auto& [first, polygon] : mesh.uncut) {
    std::vector<Corner> corners;
    triangulate(polygon, mesh.positions, corners);
    std::copy(corners.begin(), corners.end(), &mesh.corners[first]);
  }
  const glm::dvec3 origin = distant_centre(mesh.positions);
  std::vector<vec3> positions;
  positions.reserve(mesh.positions.size());
  for (const glm::dvec3& position : mesh.positions) positions.push_back(to_float(position - origin));
  mesh.positions = std::vector<glm::dvec3>();
  mesh.backed = find_backed_faces(positions, mesh.corners.size() / 3,
                                  [&](std::size_t corner) { return mesh.corners[corner].position; });
  add_missing_normals(mesh, positions);

  std::vector<ModelPart> parts;
  Welder welder(mesh, positions);
  for (const PartPlan& plan : plan_parts(mesh)) {
    MeshData data = welder.weld(plan.ranges);
    if (data.indices.empty()) continue;
    std::uint32_t material = plan.is_backed ? add_one_sided(model, plan.material) : plan.material;
    if (plan.topology != Topology::triangles && data.normals.empty()) {
      material = static_cast<std::uint32_t>(model.materials.size());
      model.materials.push_back(model.materials[plan.material]);
      model.materials.back().unlit = true;
    }
    parts.push_back({std::make_shared<const Mesh>(std::move(data)), plan.topology, material, origin});
  }
  add_shape(model, std::move(parts));
}

}  // namespace kiln
