#pragma once

#include <string>

namespace kiln::compiler {

// A compiler's message with kiln::Vector<kiln::glsl::Float, 3> as Vec3, and so on.
std::string with_shader_names(std::string message);

// What to write instead, if a message and its line of code show a habit from GLSL. Otherwise empty.
std::string hint_for(const std::string& message, const std::string& code);

}  // namespace kiln::compiler
