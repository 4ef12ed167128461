#include "tools/bench/command.hpp"

#include <fmt/format.h>

#include "rasterizer/core/error.hpp"
#include "tools/bench/timing.hpp"

namespace kiln::bench {

double seconds_to_run(const Command& command, int expected_status) {
  int status = 0;
  const double seconds = seconds_of([&] { status = PipedProcess(command).finish(); });
  if (status != expected_status) {
    throw Error(fmt::format("this ended with status {}: {}", status, fmt::join(command, " ")));
  }
  return seconds;
}

}  // namespace kiln::bench
