#pragma once

#include "rasterizer/formats/gltf/accessors.hpp"

namespace kiln::gltf {

std::vector<ModelAnimation> read_animations(const Document& document, Accessors& accessors);
std::vector<Skin> read_skins(const Document& document, Accessors& accessors);

}  // namespace kiln::gltf
