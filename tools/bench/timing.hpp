#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "rasterizer/core/stopwatch.hpp"

namespace kiln::bench {

inline double seconds_of(const std::function<void()>& job) {
  const Stopwatch stopwatch;
  job();
  return stopwatch.seconds();
}

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

inline double geometric_mean(const std::vector<double>& values) {
  double logarithms = 0;
  for (const double value : values) logarithms += std::log(value);
  return std::exp(logarithms / static_cast<double>(values.size()));
}

// Does its work for the given run, counted from 0, and returns the seconds that it took.
using Job = std::function<double(int run)>;

// The median of each job. They take turns, so that a machine that slows down or speeds up does so for all.
inline std::vector<double> medians_in_turns(const std::vector<Job>& jobs, int runs, int runs_per_turn = 1) {
  std::vector<std::vector<double>> seconds(jobs.size());
  for (int first = 0; first < runs; first += runs_per_turn) {
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      for (int run = first; run < std::min(first + runs_per_turn, runs); ++run) {
        seconds[job].push_back(jobs[job](run));
      }
    }
  }
  std::vector<double> medians(jobs.size());
  std::transform(seconds.begin(), seconds.end(), medians.begin(), median);
  return medians;
}

}  // namespace kiln::bench
