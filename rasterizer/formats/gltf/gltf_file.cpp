// Reads a glTF file: its node tree, and then the shapes, cameras and lights that hang in it.
#include <algorithm>
#include <climits>

#include "rasterizer/core/limits.hpp"
#include "rasterizer/core/math.hpp"
#include "rasterizer/formats/assets/model_limits.hpp"
#include "rasterizer/formats/gltf/animations.hpp"
#include "rasterizer/formats/gltf/node_tree.hpp"
#include "rasterizer/formats/gltf/primitives.hpp"
#include "rasterizer/scene/model_pose.hpp"

namespace kiln {
namespace gltf {
namespace {

ModelCamera convert_camera(const Document& document, const tinygltf::Camera& source, std::size_t number) {
  ModelCamera camera{source.name.empty() ? std::to_string(number) : source.name, {}};
  View& view = camera.view;
  view.orthographic = source.type == "orthographic";
  if (view.orthographic) {
    view.height = 2 * std::abs(source.orthographic.ymag);
  } else {
    view.fov = source.perspective.yfov * 180 / math::pi;
  }
  view.near = view.orthographic ? source.orthographic.znear : source.perspective.znear;
  const double far = view.orthographic ? source.orthographic.zfar : source.perspective.zfar;
  if (far > view.near) view.far = far;
  if (view.height <= 0 || view.fov <= 0 || view.fov >= 180) {
    document.fail("cameras[{}] has a field of view that shows nothing", number);
  }
  return camera;
}

Light convert_light(const Document& document, const tinygltf::Light& source) {
  Light light;
  if (source.type == "point") {
    light.type = LightType::point;
  } else if (source.type == "spot") {
    light.type = LightType::spot;
    light.cos_inner = float(math::cos(source.spot.innerConeAngle));
    light.cos_outer = float(math::cos(source.spot.outerConeAngle));
  } else if (source.type != "directional") {
    document.fail("a light's type is '{}', but must be directional, point or spot", source.type);
  }
  light.direction = {0, 0, -1};
  if (source.color.size() == 3) light.color = to_float({source.color[0], source.color[1], source.color[2]});
  // A white surface that faces a light comes out white at π lux in glTF, and at an intensity of 1 in kiln.
  light.intensity = float(source.intensity / math::pi);
  light.range = float(std::max(source.range, 0.0));
  return light;
}

const tinygltf::Value& instancing_of(const tinygltf::Node& node) {
  return extension_value(node.extensions, "EXT_mesh_gpu_instancing", "attributes");
}

std::size_t count_instances(const tinygltf::Node& source, const Accessors& accessors) {
  const tinygltf::Value& attributes = instancing_of(source);
  const std::vector<std::string> keys = attributes.Keys();
  return keys.empty() ? 0 : accessors.count(attributes.Get(keys[0]).GetNumberAsInt());
}

std::vector<glm::dmat4> read_instances(const tinygltf::Node& source, std::size_t count,
                                       Accessors& accessors) {
  if (count == 0) return {};
  const tinygltf::Value& attributes = instancing_of(source);
  const Range range{0, count};
  const auto read = [&]<class Element>(const char* key, Element) {
    return attributes.Has(key) ? accessors.read<Element>(attributes.Get(key).GetNumberAsInt(), range)
                               : std::vector<Element>();
  };
  const auto translations = read("TRANSLATION", glm::vec3()), scales = read("SCALE", glm::vec3());
  const auto rotations = read("ROTATION", glm::vec4());
  std::vector<glm::dmat4> instances(std::max({translations.size(), rotations.size(), scales.size()}));
  for (std::size_t i = 0; i < instances.size(); ++i) {
    instances[i] = compose(translations.empty() ? glm::vec3(0) : translations[i],
                           rotations.empty() ? glm::vec4(0, 0, 0, 1) : rotations[i],
                           scales.empty() ? glm::vec3(1) : scales[i]);
  }
  return instances;
}

// What every node that shows a shape needs to know about it.
struct ShapeFacts {
  std::size_t deformable_vertices = 0, morph_targets = 0;
  std::size_t joints = 0;  // How many its skin must have.
};

ShapeFacts facts_of(const std::vector<ModelPart>& shape) {
  ShapeFacts facts;
  for (const ModelPart& part : shape) {
    if (!part.targets.empty() || !part.influences.empty())
      facts.deformable_vertices += part.mesh->arrays().vertex_count;
    facts.morph_targets = std::max(facts.morph_targets, part.targets.size());
    for (const auto& set : part.influences) {
      for (const Influence& influence : set) {
        for (const std::size_t joint : influence.joints) facts.joints = std::max(facts.joints, joint + 1);
      }
    }
  }
  return facts;
}

// Reads each mesh when a node first shows it. Nodes share meshes, so a small file can ask for any amount of
// work; this keeps count.
class ShapePlacer {
 public:
  ShapePlacer(Document& document, Accessors& accessors, Materials& materials)
      : document_(document),
        accessors_(accessors),
        materials_(materials),
        facts_(document.file.meshes.size()) {
    model_.shapes.resize(facts_.size());
  }

  void place(const tinygltf::Node& source, ModelNode& node) {
    const tinygltf::Mesh& mesh = document_.at(document_.file.meshes, source.mesh, "meshes");
    std::vector<ModelPart>& shape = model_.shapes[source.mesh];
    std::optional<ShapeFacts>& facts = facts_[source.mesh];
    if (!facts) facts = facts_of(shape = read_shape(document_, accessors_, materials_, source.mesh));
    if (shape.empty()) return;

    const std::size_t instances = count_instances(source, accessors_);
    count(meshes_, shape.size() * std::clamp<std::size_t>(instances, 1, UINT_MAX),
          limits::model_placed_meshes, "meshes");
    count(deformed_vertices_, facts->deformable_vertices, limits::mesh_vertices,
          "morphed or skinned vertices");
    node.shape = source.mesh;
    node.instances = read_instances(source, instances, accessors_);
    const std::vector<double>& weights = source.weights.empty() ? mesh.weights : source.weights;
    node.weights.assign(weights.begin(), weights.begin() + std::min(weights.size(), facts->morph_targets));
    node.skin = source.skin;
    if (node.skin == ModelNode::none) return;
    const std::size_t joints = document_.at(model_.skins, node.skin, "skins").joints.size();
    if (facts->joints > joints) {
      document_.fail("meshes[{}] uses joint {}, but skins[{}] has {}", node.shape, facts->joints - 1,
                     node.skin, joints);
    }
  }

 private:
  void count(std::size_t& total, std::size_t more, std::size_t limit, const char* things) const {
    if ((total += more) > limit)
      document_.fail("the nodes and instances pass the limit of {} {}", limit, things);
  }

  Document& document_;
  Accessors& accessors_;
  Materials& materials_;
  Model& model_ = document_.job.model;
  std::vector<std::optional<ShapeFacts>> facts_;
  std::size_t meshes_ = 0, deformed_vertices_ = 0;
};

// Gives the shown nodes their shapes, cameras and lights. Meshes that no such node uses are never read.
void fill_nodes(Document& document, Accessors& accessors, Model& model) {
  const tinygltf::Model& file = document.file;
  const std::vector<bool> shown = shown_nodes(document, model);
  Materials materials(document);
  ShapePlacer shapes(document, accessors, materials);
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    if (!shown[i]) continue;
    const tinygltf::Node& source = file.nodes[i];
    ModelNode& node = model.nodes[i];
    node.camera = source.camera;
    if (node.camera != ModelNode::none) document.at(model.cameras, node.camera, "cameras");
    if (const auto& light = extension_value(source.extensions, "KHR_lights_punctual", "light");
        light.IsInt()) {
      node.light = light.GetNumberAsInt();
      document.at(model.lights, node.light, "lights");
    }
    if (source.mesh >= 0) shapes.place(source, node);
  }
  materials.finish();
}

}  // namespace
}  // namespace gltf

void read_gltf(ModelImport& job) {
  gltf::Document document(job);
  gltf::Accessors accessors(document);
  Model& model = job.model;
  for (const auto& camera : document.file.cameras) {
    model.cameras.push_back(gltf::convert_camera(document, camera, model.cameras.size()));
  }
  for (const auto& light : document.file.lights) model.lights.push_back(gltf::convert_light(document, light));
  gltf::read_node_tree(document, model);
  model.skins = gltf::read_skins(document, accessors);
  model.animations = gltf::read_animations(document, accessors);
  gltf::fill_nodes(document, accessors, model);
}

}  // namespace kiln
