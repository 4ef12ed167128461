// glTF's node tree, and the cameras, lights and instances that hang in it.
#include <algorithm>

#include "rasterizer/core/math.hpp"
#include "rasterizer/formats/assets/model_limits.hpp"
#include "rasterizer/formats/assets/text.hpp"
#include "rasterizer/formats/gltf/animations.hpp"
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

ModelNode convert_transform(const Document& document, std::size_t index) {
  const tinygltf::Node& source = document.file.nodes[index];
  const auto is_given = [&](const std::vector<double>& numbers, std::size_t count, const char* key) {
    if (numbers.empty() || numbers.size() == count) return !numbers.empty();
    document.fail("nodes[{}].{} has {} numbers, but needs {}", index, key, numbers.size(), count);
  };
  ModelNode node;
  node.name = source.name;
  if (is_given(source.matrix, 16, "matrix")) {
    for (int i = 0; i < 16; ++i) node.matrix[i / 4][i % 4] = source.matrix[i];
  }
  const auto &t = source.translation, &r = source.rotation, &s = source.scale;
  if (is_given(t, 3, "translation")) node.translation = {t[0], t[1], t[2]};
  if (is_given(r, 4, "rotation")) node.rotation = {r[0], r[1], r[2], r[3]};
  if (is_given(s, 3, "scale")) node.scale = {s[0], s[1], s[2]};
  return node;
}

// Sets the parents and the order, and refuses anything that is not a forest.
void link_nodes(const Document& document, Model& model) {
  const auto& sources = document.file.nodes;
  for (std::size_t parent = 0; parent < sources.size(); ++parent) {
    for (const int child : sources[parent].children) {
      document.at(sources, child, "nodes");
      if (model.nodes[child].parent != ModelNode::none) document.fail("nodes[{}] has two parents", child);
      model.nodes[child].parent = static_cast<int>(parent);
    }
  }
  std::vector<bool> reached(sources.size());
  std::vector<int> waiting;
  for (int i = static_cast<int>(sources.size()) - 1; i >= 0; --i) {
    if (model.nodes[i].parent == ModelNode::none) waiting.push_back(i);
  }
  while (!waiting.empty()) {
    const int node = waiting.back();
    waiting.pop_back();
    reached[node] = true;
    model.order.push_back(node);
    waiting.insert(waiting.end(), sources[node].children.rbegin(), sources[node].children.rend());
  }
  const auto missed = std::find(reached.begin(), reached.end(), false);
  if (missed != reached.end()) {
    document.fail("the parents of nodes[{}] form a cycle", missed - reached.begin());
  }
}

// Null for a file without scenes.
const tinygltf::Scene* chosen_scene(const Document& document) {
  const auto& scenes = document.file.scenes;
  const std::string& wanted = document.job.options.scene;
  if (wanted.empty()) {
    return scenes.empty() ? nullptr : &document.at(scenes, std::max(document.file.defaultScene, 0), "scenes");
  }
  std::string names;
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    if (scenes[i].name == wanted) return &scenes[i];
    names += (i > 0 ? ", " : "") + (scenes[i].name.empty() ? std::to_string(i) : scenes[i].name);
  }
  const std::size_t number = to_number<std::size_t>(wanted).value_or(scenes.size());
  if (number >= scenes.size()) document.fail("there is no scene '{}'; the scenes are: {}", wanted, names);
  return &scenes[number];
}

std::vector<bool> shown_nodes(const Document& document, const Model& model) {
  const tinygltf::Scene* scene = chosen_scene(document);
  std::vector<bool> shown(model.nodes.size(), scene == nullptr);
  if (!scene) return shown;
  for (const int root : scene->nodes) {
    document.at(model.nodes, root, "nodes");
    shown[root] = true;
  }
  for (const std::uint32_t node : model.order) {
    const int parent = model.nodes[node].parent;
    if (parent != ModelNode::none && shown[parent]) shown[node] = true;
  }
  return shown;
}

std::vector<glm::dmat4> read_instances(const tinygltf::Node& source, Accessors& accessors) {
  const auto& attributes = extension_value(source.extensions, "EXT_mesh_gpu_instancing", "attributes");
  const std::vector<std::string> keys = attributes.Keys();
  if (keys.empty()) return {};
  const Range range{0, accessors.count(attributes.Get(keys[0]).GetNumberAsInt())};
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

void check_joints(const Document& document, const Model& model, const ModelNode& node) {
  const std::size_t joint_count = document.at(model.skins, node.skin, "skins").joints.size();
  for (const ModelPart& part : model.shapes[node.shape]) {
    for (const auto& set : part.influences) {
      for (const Influence& influence : set) {
        const std::size_t highest = *std::max_element(influence.joints.begin(), influence.joints.end());
        if (highest < joint_count) continue;
        document.fail("meshes[{}] uses joint {}, but skins[{}] has {}", node.shape, highest, node.skin,
                      joint_count);
      }
    }
  }
}

// Gives the shown nodes their shapes, cameras and lights. Meshes that no such node uses are never read.
void fill_nodes(Document& document, Accessors& accessors, Model& model) {
  const tinygltf::Model& file = document.file;
  const std::vector<bool> shown = shown_nodes(document, model);
  Materials materials(document);
  model.shapes.resize(file.meshes.size());
  std::size_t meshes = 0;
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
    if (source.mesh < 0) continue;

    const tinygltf::Mesh& mesh = document.at(file.meshes, source.mesh, "meshes");
    node.shape = source.mesh;
    node.skin = source.skin;
    node.weights = source.weights.empty() ? mesh.weights : source.weights;
    std::vector<ModelPart>& shape = model.shapes[node.shape];
    if (shape.empty()) shape = read_shape(document, accessors, materials, source.mesh);
    if (node.skin != ModelNode::none) check_joints(document, model, node);
    node.instances = read_instances(source, accessors);
    meshes += placed_meshes(model, node);
    if (meshes > limits::model_placed_meshes) {
      document.fail("the nodes and instances pass the limit of {} meshes", limits::model_placed_meshes);
    }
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
  for (std::size_t i = 0; i < document.file.nodes.size(); ++i) {
    model.nodes.push_back(gltf::convert_transform(document, i));
  }
  gltf::link_nodes(document, model);
  model.skins = gltf::read_skins(document, accessors);
  model.animations = gltf::read_animations(document, accessors);
  gltf::fill_nodes(document, accessors, model);
}

}  // namespace kiln
