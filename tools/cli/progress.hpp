#pragma once

#include <string>

#include "rasterizer/core/stopwatch.hpp"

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
  std::string label_;
  std::size_t total_;
  std::size_t done_ = 0;
  bool enabled_;
  Stopwatch stopwatch_;
  double next_update_ = 0;  // On the stopwatch.
};

}  // namespace kiln::cli
