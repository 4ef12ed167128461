// What `kiln diff` and `kiln check` do with their results.
#pragma once

#include "rasterizer/golden/result.hpp"
#include "tools/cli/command.hpp"

namespace kiln::cli {

struct ResultOptions {
  std::string title;  // Of the reports.
  std::filesystem::path report, junit;
  bool json = false;

  void declare(Arguments& arguments);
  // Does `work`, which prints its results, and writes them to the reports. If it throws, the reports give the
  // cause. Until then they say that the run has not finished, so that an earlier run's never pass for this
  // one's.
  Exit run(const std::function<std::vector<golden::Result>()>& work) const;
  // A line or more for each result and a summary, or the same as JSON.
  void print(const std::vector<golden::Result>& results) const;
  void print(const golden::Result& only_result) const;
};

Exit exit_status(const std::vector<golden::Result>& results);

}  // namespace kiln::cli
