#include "rasterizer/platform/processors.hpp"

#include <sched.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "rasterizer/platform/cpu_quota.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln {
namespace {

constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
constexpr int unlimited = INT_MAX;

// oneTBB knows which cores a process may use, but nothing of quotas.
int threads_in_quota() {
  static const int threads =
      static_cast<int>(std::min<double>(std::ceil(cpu_quota().value_or(unlimited)), unlimited));
  return threads;
}

cpu_set_t own_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return cores;
}

}  // namespace

int default_threads() { return std::min(tbb::this_task_arena::max_concurrency(), threads_in_quota()); }

void limit_threads(int threads) {
  static std::optional<tbb::global_control> limit;
  limit.reset();
  if (threads > 0 || threads_in_quota() != unlimited)
    limit.emplace(parallelism, threads > 0 ? threads : default_threads());
}

int working_threads(int threads) {
  return std::min({threads > 0 ? threads : default_threads(), tbb::this_task_arena::max_concurrency(),
                   static_cast<int>(tbb::global_control::active_value(parallelism))});
}

int usable_cores() {
  const cpu_set_t cores = own_cores();
  return CPU_COUNT(&cores);
}

void confine_to_cores(int count) {
  cpu_set_t cores = own_cores();
  for (int core = CPU_SETSIZE - 1; CPU_COUNT(&cores) > count; --core) CPU_CLR(core, &cores);
  sched_setaffinity(0, sizeof cores, &cores);
}

std::string processor_name() {
  const std::string info = read_file("/proc/cpuinfo");
  const std::size_t line = info.find("model name");
  if (line == std::string::npos) return "Unnamed processor";
  const std::size_t start = info.find(": ", line) + 2;
  return info.substr(start, info.find('\n', start) - start);
}

}  // namespace kiln
