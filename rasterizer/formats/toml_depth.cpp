#include "rasterizer/formats/toml_depth.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "rasterizer/core/error.hpp"

namespace kiln::toml_file {
namespace {

constexpr int most_parts = 1000;

// The last character of the string that opens at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char mark = text[at];
  const bool is_multiline = text.substr(at, 3) == std::string(3, mark);
  const std::string_view quote = text.substr(at, is_multiline ? 3 : 1);
  for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote); ++at) {
    if (mark == '"' && text[at] == '\\') ++at;
  }
  // A multiline string may end in quotes of its own.
  return std::min(is_multiline ? text.find_first_not_of(mark, at) - 1 : at, text.size());
}

}  // namespace

void refuse_deep_keys(std::string_view text, const std::string& file) {
  std::vector<int> outer{0};  // The dots before each open bracket.
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') at = end_of_string(text, at);
    if (letter == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    if (letter == '{' || letter == '[') outer.push_back(dots);
    if ((letter == '}' || letter == ']') && outer.size() > 1) outer.pop_back();
    if (letter == ',' || letter == '\n') dots = outer.back();
    if (letter == '.' && ++dots == most_parts) {
      const auto line = 1 + std::count(text.begin(), text.begin() + at, '\n');
      throw Error({file, int(line)}, fmt::format("a key may have up to {} parts", most_parts));
    }
  }
}

}  // namespace kiln::toml_file
