#include "rasterizer/formats/gltf/primitives.hpp"

#include <algorithm>
#include <numeric>

#include "rasterizer/core/limits.hpp"
#include "rasterizer/formats/assets/recentre.hpp"

namespace kiln::gltf {
namespace {

using Attributes = std::map<std::string, int>;

Topology topology_of(int mode) {
  if (mode == TINYGLTF_MODE_POINTS) return Topology::points;
  return mode < TINYGLTF_MODE_TRIANGLES ? Topology::lines : Topology::triangles;
}

// Three indices for each triangle, line or point that `mode` makes of the sequence `v`.
std::vector<std::uint32_t> assemble(int mode, std::vector<std::uint32_t> v) {
  const std::size_t n = v.size();
  if (mode == TINYGLTF_MODE_TRIANGLES) {
    v.resize(n - n % 3);
    return v;
  }
  std::vector<std::uint32_t> out;
  const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
    out.insert(out.end(), {v[a], v[b], v[c]});
  };
  for (std::size_t i = 0; i < n; ++i) {
    if (mode == TINYGLTF_MODE_POINTS) add(i, i, i);
    if (mode == TINYGLTF_MODE_LINE && i % 2 == 1) add(i - 1, i, i);
    if (mode == TINYGLTF_MODE_LINE_STRIP && i > 0) add(i - 1, i, i);
    if (mode == TINYGLTF_MODE_LINE_LOOP && n > 1) add(i, (i + 1) % n, (i + 1) % n);
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i + 2 < n) add(i, i + 1 + i % 2, i + 2 - i % 2);
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN && i + 2 < n) add(i + 1, i + 2, 0);
  }
  return out;
}

// Reads the attributes of the vertices that one primitive uses. Primitives often share long accessors.
struct Vertices {
  Accessors& accessors;
  Range range;

  // Empty if there is no such attribute.
  template <class Element>
  std::vector<Element> read(const Attributes& attributes, const std::string& name,
                            const Element* fill = nullptr) const {
    const auto found = attributes.find(name);
    return found == attributes.end() ? std::vector<Element>() : accessors.read(found->second, range, fill);
  }

  std::vector<vec2> read_uvs(const Attributes& attributes, int set) const {
    std::vector<vec2> uvs = read<vec2>(attributes, fmt::format("TEXCOORD_{}", set));
    for (vec2& uv : uvs) uv.y = 1 - uv.y;
    return uvs;
  }
};

std::vector<std::vector<Influence>> read_influences(const Vertices& vertices, const Attributes& attributes) {
  std::vector<std::vector<Influence>> sets;
  while (true) {
    const auto joints = vertices.read<vec4>(attributes, fmt::format("JOINTS_{}", sets.size()));
    const auto weights = vertices.read<vec4>(attributes, fmt::format("WEIGHTS_{}", sets.size()));
    if (joints.empty() || weights.empty()) return sets;
    std::vector<Influence>& set = sets.emplace_back(joints.size());
    for (std::size_t i = 0; i < set.size(); ++i) {
      set[i].weights = weights[i];
      for (int k = 0; k < 4; ++k) {
        // Exporters leave any number in a slot that has no weight.
        if (weights[i][k] != 0) set[i].joints[k] = std::uint16_t(std::clamp(joints[i][k], 0.0f, 65535.0f));
      }
    }
  }
}

ModelPart read_part(const tinygltf::Primitive& primitive, const Vertices& vertices, Materials& materials,
                    std::vector<std::uint32_t> indices) {
  const Attributes& attributes = primitive.attributes;
  ModelPart part;
  part.topology = topology_of(primitive.mode);
  const UsedMaterial material =
      materials.use(primitive.material, part.topology, attributes.contains("NORMAL"));
  part.material = material.index;

  const vec4 opaque(0, 0, 0, 1);
  MeshData data;
  data.indices = std::move(indices);
  data.positions = vertices.read<vec3>(attributes, "POSITION");
  data.normals = vertices.read<vec3>(attributes, "NORMAL");
  if (!data.normals.empty()) data.tangents = vertices.read<vec4>(attributes, "TANGENT");
  data.uvs = vertices.read_uvs(attributes, material.uv_sets[0]);
  data.uvs2 = vertices.read_uvs(attributes, material.uv_sets[1]);
  data.colors = vertices.read<vec4>(attributes, "COLOR_0", &opaque);
  part.origin = recentre(data.positions);
  part.mesh = std::make_shared<const Mesh>(std::move(data));

  for (const Attributes& target : primitive.targets) {
    part.targets.push_back({vertices.read<vec3>(target, "POSITION"), vertices.read<vec3>(target, "NORMAL"),
                            vertices.read<vec3>(target, "TANGENT")});
  }
  part.influences = read_influences(vertices, attributes);
  return part;
}

}  // namespace

std::vector<ModelPart> read_shape(const Document& document, Accessors& accessors, Materials& materials,
                                  int mesh) {
  std::vector<ModelPart> parts;
  const auto& primitives = document.file.meshes[mesh].primitives;
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    const tinygltf::Primitive& primitive = primitives[i];
    const std::string name = fmt::format("meshes[{}].primitives[{}]", mesh, i);
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
      document.fail("{} has the unknown mode {}", name, primitive.mode);
    const auto position = primitive.attributes.find("POSITION");
    if (position == primitive.attributes.end()) continue;
    const std::size_t vertex_count = accessors.count(position->second);
    if (vertex_count > limits::mesh_vertices) {
      document.fail("{} has {} vertices; the limit is {}", name, vertex_count, limits::mesh_vertices);
    }

    std::vector<std::uint32_t> indices;
    if (primitive.indices >= 0) {
      indices = accessors.read_indices(primitive.indices);
    } else {
      accessors.read<vec3>(position->second, {0, 0});  // Checks the count before it is believed.
      indices.resize(vertex_count);
      std::iota(indices.begin(), indices.end(), 0);
    }
    indices = assemble(primitive.mode, std::move(indices));
    if (indices.empty()) continue;

    std::uint32_t lowest = indices[0], highest = indices[0];
    for (const std::uint32_t index : indices) {
      lowest = std::min(lowest, index);
      highest = std::max(highest, index);
    }
    if (highest >= vertex_count)
      document.fail("{} uses vertex {}, but has {} vertices", name, highest, vertex_count);
    for (std::uint32_t& index : indices) index -= lowest;
    const Vertices vertices{accessors, {lowest, std::size_t{highest} - lowest + 1}};
    parts.push_back(read_part(primitive, vertices, materials, std::move(indices)));
  }
  return parts;
}

}  // namespace kiln::gltf
