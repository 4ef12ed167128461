#pragma once

#include "rasterizer/formats/gltf/accessors.hpp"
#include "rasterizer/formats/gltf/materials.hpp"

namespace kiln::gltf {

// The primitives of meshes[mesh], without those that draw nothing.
std::vector<ModelPart> read_shape(const Document& document, Accessors& accessors, Materials& materials,
                                  int mesh);

}  // namespace kiln::gltf
