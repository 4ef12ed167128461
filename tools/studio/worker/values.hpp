// An effect's parameters as the page sees them. Vectors are arrays, a matrix is one array of all its rows'
// numbers, records are objects, a colour is four sRGB numbers from 0 to 1, and what is left out is null.
// Textures are not offered: the page never names a file.
#pragma once

#include "rasterizer/scene/material.hpp"
#include "rasterizer/scene/uniforms.hpp"
#include "tools/studio/json.hpp"

namespace kiln::studio {

// What the page needs to make a control for each.
Json describe_params(const Record& record);
// The values in a struct that the record describes.
Json read_values(const Record& record, const void* values);

// Sets what a path such as ["ramp", 1, "color"] leads to. An index past a list's end appends, and null
// removes. Throws Error for a path or a value that does not fit.
void edit_settings(Setting::Items& settings, const Record& record, std::span<const Json> path,
                   const Json& value);

Json to_array(const glm::dvec3& vector);
glm::dvec3 to_vector(const Json& array);
// With no more digits than something of the size `scale` needs, so that what is drawn can be written briefly.
glm::dvec3 rounded(const glm::dvec3& point, double scale);

}  // namespace kiln::studio
