#pragma once

#include "rasterizer/golden/result.hpp"

namespace kiln::golden {

// One page that holds its own pictures, style and script.
std::string html_report(const std::string& title, const std::vector<Result>& results);

}  // namespace kiln::golden
