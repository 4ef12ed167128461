// Draws the scene from each light that casts shadows. shading/lights.hpp reads the results.
#pragma once

#include "rasterizer/pipeline/prepasses.hpp"

namespace kiln {

// Whether a light asks for shadows.
bool needs_shadow_maps(const DrawList& list);

// Gives those lights their maps, after which they no longer ask. The list owns the maps.
void add_shadow_maps(Prepasses& prepasses, DrawList& list);

}  // namespace kiln
