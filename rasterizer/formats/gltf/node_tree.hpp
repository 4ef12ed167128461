#pragma once

#include "rasterizer/formats/gltf/document.hpp"

namespace kiln::gltf {

// Gives the model its nodes with their transforms, parents and order, but nothing in them yet.
void read_node_tree(const Document& document, Model& model);

// Which nodes are in the chosen scene.
std::vector<bool> shown_nodes(const Document& document, const Model& model);

}  // namespace kiln::gltf
