#pragma once

#include <chrono>
#include <string>

namespace kiln::cli {

// A bar with the time remaining. It shows only if stderr is a terminal, and is wiped at the end of its scope.
class Progress {
 public:
  Progress(std::string label, std::size_t total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void advance();

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  std::size_t total_;
  std::size_t done_ = 0;
  bool enabled_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_;
};

}  // namespace kiln::cli
