#include "rasterizer/golden/junit.hpp"

#include <fmt/core.h>

#include <map>

#include "rasterizer/golden/markup.hpp"

namespace kiln::golden {
namespace {

std::string element_for(const Result& result) {
  if (result.status == Status::error) return "error";
  if (result.status == Status::skipped) return "skipped";
  return result.is_failure() ? "failure" : "system-out";
}

}  // namespace

std::string junit_xml(const std::string& suite, const std::vector<Result>& results) {
  std::string cases;
  std::map<std::string, int> counts;
  double seconds = 0;
  for (const Result& result : results) {
    const std::string element = element_for(result), text = escape_markup(describe(result));
    const std::string message =
        result.is_failure() ? " message=\"" + text.substr(0, text.find('\n')) + '"' : "";
    cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">\n",
                         escape_markup(suite), escape_markup(result.name), result.seconds);
    cases += fmt::format("      <{0}{1}>{2}</{0}>\n    </testcase>\n", element, message, text);
    ++counts[element];
    seconds += result.seconds;
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="{}" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}">
{}  </testsuite>
</testsuites>
)",
                     escape_markup(suite), results.size(), counts["failure"], counts["error"],
                     counts["skipped"], seconds, cases);
}

}  // namespace kiln::golden
