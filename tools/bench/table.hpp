// Markdown, a row at a time, so that a long run shows its progress.
#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <string>
#include <vector>

namespace kiln::bench {

using Row = std::vector<std::string>;

inline void print_row(const Row& cells) {
  fmt::print("| {} |\n", fmt::join(cells, " | "));
  std::fflush(stdout);
}

inline void print_header(const std::string& title, const Row& columns) {
  fmt::print("\n### {}\n\n", title);
  print_row(columns);
  Row rule(columns.size(), "--:");
  rule.front() = "---";
  print_row(rule);
}

inline std::string as_ms(double seconds) {
  return fmt::format("{:.{}f} ms", seconds * 1e3, seconds < 0.01 ? 2 : seconds < 0.1 ? 1 : 0);
}
inline std::string as_ratio(double ratio) { return fmt::format("{:.2f}×", ratio); }

}  // namespace kiln::bench
