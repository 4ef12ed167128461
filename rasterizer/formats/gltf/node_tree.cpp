#include "rasterizer/formats/gltf/node_tree.hpp"

#include <algorithm>

#include "rasterizer/scene/reference.hpp"

namespace kiln::gltf {
namespace {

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
  std::vector<std::string> names;
  for (const tinygltf::Scene& scene : scenes) names.push_back(scene.name);
  return &scenes[index_of_name_or_number("scene", {wanted, document.job.place}, std::move(names))];
}

}  // namespace

void read_node_tree(const Document& document, Model& model) {
  for (std::size_t i = 0; i < document.file.nodes.size(); ++i)
    model.nodes.push_back(convert_transform(document, i));
  link_nodes(document, model);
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

}  // namespace kiln::gltf
