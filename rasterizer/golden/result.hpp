// What became of one image, in the form that every kind of report takes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rasterizer/golden/blame.hpp"
#include "rasterizer/golden/compare.hpp"

namespace kiln::golden {

enum class Status {
  passed,
  skipped,
  created,  // The baseline, by an update.
  updated,
  failed,
  missing,  // There is no image to compare with.
  error,    // Something could not be read, rendered or written.
};

struct Result {
  std::string name;
  Status status = Status::passed;
  std::vector<std::string> notes;
  std::optional<Comparison> comparison;  // Without its levels.
  std::vector<Suspect> suspects;
  std::string explain_command;  // Lacks only the "X,Y" at its end.
  double seconds = 0;

  // For the HTML report. Each is empty if there is no such image, or no use for it.
  std::string expected_png, actual_png, difference_png;

  bool is_failure() const { return status >= Status::failed; }
};

const char* name_of(Status status);
std::string explain_worst_pixel(const Result& result);

// All that is known, in lines of text, without the name and status.
std::string describe(const Result& result);
// Such as "12 passed, 1 failed".
std::string summarize(const std::vector<Result>& results);

}  // namespace kiln::golden
