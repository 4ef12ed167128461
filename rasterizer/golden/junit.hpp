#pragma once

#include "rasterizer/golden/result.hpp"

namespace kiln::golden {

// One test case for each result, in the XML that CI systems display.
std::string junit_xml(const std::string& suite, const std::vector<Result>& results);

}  // namespace kiln::golden
