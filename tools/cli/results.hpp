// What `kiln diff` and `kiln check` do with their results.
#pragma once

#include "rasterizer/golden/result.hpp"
#include "tools/cli/command.hpp"

namespace kiln::cli {

struct ResultOptions {
  std::filesystem::path report, junit;
  bool json = false;

  void declare(Arguments& arguments);
  void write_reports(const std::string& title, const std::vector<golden::Result>& results) const;
  // A line or more for each result and a summary, or the same as JSON.
  void print(const std::vector<golden::Result>& results) const;
  void print(const golden::Result& only_result) const;
};

Exit exit_status(const std::vector<golden::Result>& results);

}  // namespace kiln::cli
