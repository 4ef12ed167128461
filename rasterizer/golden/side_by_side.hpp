#pragma once

#include <filesystem>
#include <functional>

#include "rasterizer/golden/result.hpp"

namespace kiln::golden {

// The results of `judge` for each file, in the files' order, worked out in parallel. An exception becomes an
// error under that file's name. A file that runs out of memory may owe that to the others, so it is first
// tried again by itself.
std::vector<Result> judge_side_by_side(
    const std::vector<std::filesystem::path>& files,
    const std::function<std::vector<Result>(const std::filesystem::path&)>& judge);

}  // namespace kiln::golden
