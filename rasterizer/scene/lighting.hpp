#pragma once

#include "rasterizer/scene/cast.hpp"

namespace kiln {

// Replaces list.lights, once list.view is set:
// the scene's lights, or else its models', or else a default rig.
void fill_lights(const Cast& cast, DrawList& list);

}  // namespace kiln
