// Mistakes with When, Loop, discard and select that C++ would compile into a wrong picture.
#pragma once

#include "rasterizer/checker/outline.hpp"

namespace kiln::checker {

// One line for each, as a compiler writes it: "file:line:column: error: message". Empty if there are none.
std::string find_mistakes(const Outline& outline);

}  // namespace kiln::checker
