// What scene files and reports call the values of enums, in the order of those values.
#pragma once

#include <string>
#include <vector>

#include "rasterizer/core/object.hpp"
#include "rasterizer/core/tone_map.hpp"
#include "rasterizer/scene/scene.hpp"

namespace kiln {

inline std::vector<std::string> choice_names(Alpha) { return {"opaque", "cutout", "blend"}; }
inline std::vector<std::string> choice_names(Billboard) { return {"upright", "camera", "none"}; }
inline std::vector<std::string> choice_names(Crowd::Layout) { return {"scatter", "grid"}; }
inline std::vector<std::string> choice_names(Cull) { return {"back", "front", "none"}; }
inline std::vector<std::string> choice_names(Ease) { return {"linear", "smooth", "step", "spline"}; }
inline std::vector<std::string> choice_names(Filter) { return {"nearest", "linear", "trilinear"}; }
inline std::vector<std::string> choice_names(LightType) { return {"directional", "point", "spot"}; }
inline std::vector<std::string> choice_names(ToneMap) { return {"none", "neutral", "reinhard", "aces"}; }
inline std::vector<std::string> choice_names(Wrap) { return {"clamp", "repeat", "mirror"}; }

template <class Enum>
std::string choice_name(Enum value) {
  return choice_names(value).at(static_cast<std::size_t>(value));
}

}  // namespace kiln
