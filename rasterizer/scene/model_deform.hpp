// Morphing and skinning.
#pragma once

#include <memory>
#include <span>

#include "rasterizer/scene/model.hpp"

namespace kiln {

// The part's mesh with its morph targets added by `weights`, and then moved by `joints`. Either may be empty.
// Returns the part's own mesh when nothing moves it.
std::shared_ptr<const Mesh> deform(const ModelPart& part, std::span<const double> weights,
                                   std::span<const glm::mat4> joints);

}  // namespace kiln
