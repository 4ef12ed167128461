#pragma once

#include <filesystem>
#include <optional>

namespace kiln {

// How many cores' worth of time Linux's control groups give this process, as after `docker run --cpus 1.5`.
// It is the least quota of its group and of the groups above that. /proc and /sys are looked for in `root`.
std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace kiln
