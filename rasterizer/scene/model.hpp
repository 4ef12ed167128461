// A model file in memory, whatever its format. model_pose.hpp turns it into things to draw.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "rasterizer/image/mip_chain.hpp"
#include "rasterizer/pipeline/draw_list.hpp"

namespace kiln {

// A value for whichever effect has a parameter of this name and type.
struct NamedValue {
  std::string name;
  std::variant<float, Color, Texture> value;
};

struct ModelMaterial {
  std::string name;
  Surface surface;
  std::vector<NamedValue> values;  // metallic, roughness, normal_map, ...
  bool unlit = false;
};

// A mesh holds a point as the triangle (a, a, a) and a line as (a, b, b). widen() makes them visible.
enum class Topology { triangles, lines, points };

// What a morph target adds to each vertex. Each array is empty or as long as the mesh's positions.
struct MorphTarget {
  std::vector<vec3> positions, normals, tangents;
};

// Up to four of the joints that move one vertex.
struct Influence {
  std::array<std::uint16_t, 4> joints{};
  vec4 weights;
};

// The part of a node's shape that has one material.
struct ModelPart {
  std::shared_ptr<const Mesh> mesh;
  Topology topology = Topology::triangles;
  std::uint32_t material = 0;
  glm::dvec3 origin{0};  // Taken off the positions, so that floats keep their precision far from zero.
  std::vector<MorphTarget> targets;
  std::vector<std::vector<Influence>> influences;  // Each set has one for every vertex.
};

struct Skin {
  std::vector<std::uint32_t> joints;  // Indices of nodes.
  std::vector<glm::dmat4> inverse_binds;
};

struct ModelNode {
  static constexpr int none = -1;

  std::string name;
  int parent = none;
  // From the node's space to its parent's: matrix · translation · rotation · scale.
  glm::dmat4 matrix{1};
  glm::dvec3 translation{0};
  glm::dvec4 rotation{0, 0, 0, 1};  // A quaternion, the real part last.
  glm::dvec3 scale{1};
  std::vector<double> weights;  // Of the morph targets.

  int shape = none, skin = none, camera = none, light = none;
  std::vector<glm::dmat4> instances;  // If there are any, the shape is drawn once at each.
};

// The keys of one property of one node.
struct Channel {
  enum class Property { translation, rotation, scale, weights };
  enum class Interpolation { step, linear, cubic };

  std::uint32_t node = 0;
  Property property = Property::translation;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;   // At least one, in order.
  std::vector<float> values;  // A cubic key is three values: in-tangent, value, out-tangent.
};

struct ModelAnimation {
  std::string name;  // Its number, if the file gives none.
  double duration = 0;
  std::vector<Channel> channels;
};

struct ModelCamera {
  std::string name;
  View view;
};

struct Model {
  std::vector<ModelNode> nodes;
  std::vector<std::uint32_t> order;  // Every node, with parents before their children.
  std::vector<std::vector<ModelPart>> shapes;
  std::vector<ModelMaterial> materials;
  std::vector<Skin> skins;
  std::vector<ModelCamera> cameras;  // At their node's origin, looking along its −Z.
  std::vector<Light> lights;         // Likewise.
  std::vector<ModelAnimation> animations;
  std::vector<std::shared_ptr<const MipChain>> textures;  // What the materials point into.

  std::vector<std::filesystem::path> files;  // Every file that was read, the model's own first.
  std::vector<std::string> warnings;  // Each names something that the picture lacks, such as a texture.
};

inline std::size_t placed_meshes(const Model& model, const ModelNode& node) {
  if (node.shape == ModelNode::none) return 0;
  return model.shapes[node.shape].size() * (node.instances.empty() ? 1 : node.instances.size());
}

}  // namespace kiln
