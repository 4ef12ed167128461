#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace kiln::compiler {

// The files that a Make rule depends on.
std::vector<std::filesystem::path> read_prerequisites(std::string_view rule);

}  // namespace kiln::compiler
