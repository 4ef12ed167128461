#include "rasterizer/formats/polygons/statements.hpp"

#include <algorithm>

#include "rasterizer/core/text.hpp"

namespace kiln {

Statements::Statements(std::string_view text, const Place& start)
    : text_(without_byte_order_mark(text)), line_end_(line_end_of(text)), next_line_(start.line) {
  // Some programs pad a file with zeros, or end it with DOS's end-of-file mark.
  text_ = text_.substr(0, text_.find_last_not_of(std::string_view("\0\x1a", 2)) + 1);
  if (text_.find('\0') != std::string_view::npos) {
    throw Error({start.file}, "this is binary data or UTF-16 text; save it as UTF-8");
  }
}

std::string_view Statements::take_line() {
  const std::string_view line = text_.substr(0, text_.find(line_end_));
  text_.remove_prefix(std::min(line.size() + 1, text_.size()));
  ++next_line_;
  return trimmed(line);
}

const Statement* Statements::next() {
  while (!text_.empty()) {
    statement_.line = next_line_;
    std::string_view line = take_line();
    if (line.starts_with('#')) continue;
    if (line.ends_with('\\')) {
      joined_ = line;
      while (joined_.ends_with('\\')) {
        joined_.back() = ' ';
        joined_ += take_line();
      }
      line = joined_;
    }
    statement_.keyword = lower_case(take_word(line));
    statement_.arguments = trimmed(line);
    if (!statement_.keyword.empty()) return &statement_;
  }
  return nullptr;
}

std::size_t whole_statements(std::string_view text) {
  const char line_end = line_end_of(text);
  for (std::size_t end = text.rfind(line_end); end != std::string_view::npos; end = text.rfind(line_end)) {
    text = text.substr(0, end);
    const std::size_t last = text.find_last_not_of(" \t\r");
    if (last == std::string_view::npos || text[last] != '\\') return end + 1;
  }
  return 0;
}

std::string_view without_comment(std::string_view arguments) {
  for (std::size_t i = arguments.find('#'); i != std::string_view::npos; i = arguments.find('#', i + 1)) {
    if (i == 0 || is_blank(arguments[i - 1])) return trimmed(arguments.substr(0, i));
  }
  return arguments;
}

}  // namespace kiln
