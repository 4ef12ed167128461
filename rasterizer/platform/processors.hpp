// The machine's cores, and how many threads to run on them.
#pragma once

#include <string>

namespace kiln {

// One for each core that the caller may use, but no more than a container's CPU quota, rounded up. More
// threads would spend the quota early in each period, and then all stand still.
int default_threads();

// Holds all of the program's parallel loops to `threads`, or with 0 to the CPU quota. A later call replaces
// it.
void limit_threads(int threads);

// How many threads are at work when that many are asked for. 0 asks for the default.
int working_threads(int threads);

// For benchmarks.
int usable_cores();
// Keeps this process, and those that it starts, on the first `count` of its cores.
void confine_to_cores(int count);
std::string processor_name();

}  // namespace kiln
