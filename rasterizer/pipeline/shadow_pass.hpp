// Draws the scene from each light that casts shadows. shading/lights.hpp reads the results.
#pragma once

#include "rasterizer/pipeline/renderer.hpp"

namespace kiln {

// Whether a light asks for shadows.
bool needs_shadow_maps(const DrawList& list);

// A copy of the list in which those lights have their maps, and no longer ask. The copy owns the maps.
DrawList with_shadow_maps(Renderer& renderer, const DrawList& list);

}  // namespace kiln
