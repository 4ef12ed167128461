#include "tools/cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace kiln::cli {
namespace {

constexpr const char* wipe_line = "\r\x1b[K";

}  // namespace

Progress::Progress(std::string label, std::size_t total)
    : label_(std::move(label)), total_(total), enabled_(total > 1 && isatty(STDERR_FILENO)) {}

Progress::~Progress() {
  if (enabled_) std::fputs(wipe_line, stderr);
}

void Progress::advance() {
  using namespace std::chrono_literals;
  constexpr std::size_t width = 24;
  ++done_;
  const Clock::time_point now = Clock::now();
  if (!enabled_ || now - shown_ < 100ms) return;
  shown_ = now;
  const auto left = long(
      std::chrono::duration<double>(now - start_).count() * double(total_ - done_) / double(done_) + 0.5);
  fmt::print(stderr, "{}{:.24} [{:<{}}] {}/{}, {}:{:02} left", wipe_line, label_,
             std::string(width * done_ / total_, '#'), width, done_, total_, left / 60, left % 60);
}

}  // namespace kiln::cli
