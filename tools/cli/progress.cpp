#include "tools/cli/progress.hpp"

#include <fmt/core.h>

#include <cmath>

#include "rasterizer/platform/this_program.hpp"

namespace kiln::cli {
namespace {

constexpr const char* wipe_line = "\r\x1b[K";

}  // namespace

Progress::Progress(std::string label, std::size_t total)
    : label_(std::move(label)), total_(total), enabled_(total > 1 && is_terminal(stderr)) {}

Progress::~Progress() {
  if (enabled_) std::fputs(wipe_line, stderr);
}

void Progress::advance() {
  constexpr std::size_t width = 24;
  ++done_;
  const double now = stopwatch_.seconds();
  if (!enabled_ || now < next_update_) return;
  next_update_ = now + 0.1;
  const long left = std::lround(now * double(total_ - done_) / double(done_));
  fmt::print(stderr, "{}{:.24} [{:<{}}] {}/{}, {}:{:02} left", wipe_line, label_,
             std::string(width * done_ / total_, '#'), width, done_, total_, left / 60, left % 60);
}

}  // namespace kiln::cli
