#pragma once

#include <string>
#include <string_view>

namespace kiln {

// What Kd, Ns, Pr and Pm read as when a material leaves them out.
inline constexpr double mtl_absent = -1;

// Respells MTL text in the one way that tinyobjloader reads correctly.
// Throws Error for a number that is not one.
std::string tidy_mtl(std::string_view text, const std::string& file);

}  // namespace kiln
