#pragma once

#include "rasterizer/platform/piped_process.hpp"

namespace kiln::bench {

using Command = Words;

// From the start of a program to its end. Throws Error if it ends with another status.
double seconds_to_run(const Command& command, int expected_status = 0);

}  // namespace kiln::bench
