#include "tools/cli/command.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <cmath>

namespace kiln::cli {
namespace {

template <class T>
bool parse_number(const std::string& text, T& value) {
  const char* end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(text.data(), end, value);
  return read.ec == std::errc() && read.ptr == end;
}

void print_labelled(const char* label, int color, const std::string& message) {
  const bool in_color = isatty(STDERR_FILENO) && !std::getenv("NO_COLOR");
  const std::string shown =
      in_color ? fmt::format("\x1b[1;{}m{}:\x1b[0m", color, label) : fmt::format("{}:", label);
  std::fputs(fmt::format("kiln: {} {}\n", shown, message).c_str(), stderr);
}

}  // namespace

void parse(const std::string& text, std::string& value) { value = text; }

void parse(const std::string& text, std::filesystem::path& value) { value = text; }

void parse(const std::string& text, int& value) {
  if (!parse_number(text, value)) throw Error("expected a whole number");
}

void parse(const std::string& text, double& value) {
  if (!parse_number(text, value) || !std::isfinite(value)) throw Error("expected a number");
}

int parse_in_range(const std::string& text, int low, int high) {
  int value = 0;
  if (parse_number(text, value) && value >= low && value <= high) return value;
  throw Error(fmt::format("expected a whole number from {} to {}", low, high));
}

std::vector<CommandEntry>& commands() {
  static std::vector<CommandEntry> all;
  return all;
}

void print_error(const std::string& message) { print_labelled("error", 31, message); }

void print_warning(const std::string& message) { print_labelled("warning", 33, message); }

}  // namespace kiln::cli
