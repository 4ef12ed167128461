#include "tools/cli/command.hpp"

#include <fmt/core.h>

#include <cmath>

#include "rasterizer/core/text.hpp"
#include "rasterizer/platform/this_program.hpp"

namespace kiln::cli {
namespace {

void print_labelled(const char* label, int color, const std::string& message) {
  const std::string shown =
      has_colour(stderr) ? fmt::format("\x1b[1;{}m{}:\x1b[0m", color, label) : fmt::format("{}:", label);
  std::fputs(fmt::format("kiln: {} {}\n", shown, message).c_str(), stderr);
}

}  // namespace

void parse(const std::string& text, std::string& value) { value = text; }

void parse(const std::string& text, std::filesystem::path& value) { value = text; }

void parse(const std::string& text, int& value) {
  const auto number = to_number<int>(text);
  if (!number) throw Error("expected a whole number");
  value = *number;
}

void parse(const std::string& text, double& value) {
  value = to_number<double>(text).value_or(NAN);
  if (std::isnan(value)) throw Error("expected a number");
  if (std::abs(value) > 1e30) throw Error("expected a number no larger than 1e30");
}

int parse_in_range(const std::string& text, int low, int high) {
  if (const auto value = to_number<int>(text); value && *value >= low && *value <= high) return *value;
  throw Error(fmt::format("expected a whole number from {} to {}", low, high));
}

std::vector<CommandEntry>& commands() {
  static std::vector<CommandEntry> all;
  return all;
}

bool has_colour(std::FILE* stream) { return is_terminal(stream) && !std::getenv("NO_COLOR"); }

void print_error(const std::string& message) { print_labelled("error", 31, message); }

void print_warning(const std::string& message) { print_labelled("warning", 33, message); }

}  // namespace kiln::cli
