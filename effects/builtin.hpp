#pragma once

#include "rasterizer/scene/material.hpp"

namespace kiln {

// The effects in this folder. Link kiln_effects to get them.
const EffectCode* builtin_effects(Variant variant);

// Those effects, and the ones that materials get by default.
inline EffectSet builtin_effect_set() {
  return {EffectLibrary(builtin_effects), "standard", "unlit", "average"};
}

}  // namespace kiln
