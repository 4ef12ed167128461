// Values as a scene file would have them, with their keys and what they follow.
#pragma once

#include "rasterizer/scene/material.hpp"

namespace kiln::studio {

std::string toml_string(std::string_view text);
// In quotes only if it needs them.
std::string toml_key(const std::string& key);
std::string toml_value(const Point& point);
std::string toml_value(const Setting& setting, const Param& param);

// With no more digits than something of the size `scale` needs, so that what is drawn can be written briefly.
glm::dvec3 rounded(const glm::dvec3& point, double scale);

}  // namespace kiln::studio
