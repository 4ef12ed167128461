// What C++ cannot find out about a shader, and rasterizer/checker/ reads from its source. The checker writes
// the definitions into a header that is compiled with the shader, so the optimiser sees them.
#pragma once

#include <string_view>

#include "rasterizer/core/object.hpp"

namespace kiln::glsl::detail {

// False if no discard lies inside a When or Loop, and every break_if lies directly in its own Loop.
bool has_nested_exits();

// The inputs that an effect's code names, which it gets even if `prepare` leaves them out of `reads`.
using InputsOf = Reads (*)(const Object& object);
InputsOf named_inputs(std::string_view effect);

}  // namespace kiln::glsl::detail
