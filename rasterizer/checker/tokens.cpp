#include "rasterizer/checker/tokens.hpp"

#include <algorithm>
#include <cstdlib>

namespace kiln::checker {
namespace {

constexpr auto nowhere = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$' || c == '\\' || (c & 0x80) != 0;
}

std::size_t quoted_length(std::string_view text) {
  std::size_t i = 1;
  while (i < text.size() && text[i] != text[0] && text[i] != '\n') i += text[i] == '\\' ? 2 : 1;
  return i + 1;
}

std::size_t token_length(std::string_view text) {
  if (text[0] == '"' || text[0] == '\'') return quoted_length(text);
  if (is_letter(text[0]) || is_digit(text[0])) {
    const auto goes_on = [is_number = is_digit(text[0])](char c) {
      return is_letter(c) || is_digit(c) || (is_number && (c == '.' || c == '\''));
    };
    const std::size_t length = std::find_if_not(text.begin(), text.end(), goes_on) - text.begin();
    if (!text.substr(length).starts_with('"') || text[length - 1] != 'R') return length;
    // A raw string: R"mark( ... )mark"
    std::string closing = ")";
    closing.append(text.substr(length + 1, text.find('(') - length - 1)).push_back('"');
    return std::min(text.find(closing), text.size()) + closing.size();
  }
  if (is_one_of(text.substr(0, 3), "<<= >>= ... <=>")) return 3;
  return is_one_of(text.substr(0, 2), ":: -> ++ -- && || << >> == != <= >= += -= *= /= %= &= |= ^=") ? 2 : 1;
}

// Compilers write a file's name as a C string.
std::string unquoted(std::string_view quoted) {
  std::string text;
  for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
    if (quoted[i] != '\\') {
      text += quoted[i];
    } else if (is_digit(quoted[++i])) {
      text += static_cast<char>(std::strtol(std::string(quoted.substr(i, 3)).c_str(), nullptr, 8));
      i += 2;
    } else {
      text += quoted[i] == 't' ? '\t' : quoted[i];
    }
  }
  return text;
}

// An author may include one of these by itself.
bool is_kilns(std::string_view file) {
  const auto holds_it = [&](const char* folder) { return file.find(folder) != nowhere; };
  return holds_it("rasterizer/core/") || holds_it("rasterizer/simd/") || holds_it("rasterizer/shading/");
}

}  // namespace

bool is_one_of(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (std::size_t at = list.find(word); at != nowhere; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

Tokens::Tokens(std::string_view preprocessed) : files_(1) {
  int line = 1;
  bool is_system = false;
  for (std::string_view rest = preprocessed; !rest.empty();) {
    std::string_view piece = rest.substr(0, 1);
    if (rest[0] == '#') {
      // A line marker, such as  # 12 "mine.cpp" 2 3  in which the flag 3 means a system header.
      piece = rest.substr(0, rest.find('\n'));
      if (piece.size() > 2 && is_digit(piece[2]) && piece.find('"') != nowhere) {
        const std::string_view name = piece.substr(piece.find('"'));
        const std::string_view quoted = name.substr(0, quoted_length(name));
        line = static_cast<int>(std::strtol(&piece[2], nullptr, 10)) - 1;
        files_.push_back(unquoted(quoted));
        is_system = name.find('3', quoted.size()) != nowhere || is_kilns(files_.back());
        // GCC also gives that flag to a system header's macro, such as NAN, in the author's line.
        if (!tokens_.empty() && *tokens_.back().file == files_.back()) is_system = false;
      }
    } else if (!is_one_of(piece, "\n \t \r \f \v") && piece != " ") {
      piece = rest.substr(0, token_length(rest));
      if (!is_system) tokens_.push_back({piece, &files_.back(), line, is_letter(piece[0])});
    }
    line += static_cast<int>(std::count(piece.begin(), piece.end(), '\n'));
    rest.remove_prefix(piece.size());
  }
  if (!match_brackets()) tokens_.clear();
}

bool Tokens::match_brackets() {
  constexpr std::size_t deepest = 1000;  // Keeps the parser's recursion within the stack.
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < size() && open.size() < deepest; ++i) {
    if (is(i, "( [ {")) open.push_back(i);
    if (!is(i, ") ] }")) continue;
    if (open.empty() || !is(open.back(), is(i, ")") ? "(" : is(i, "]") ? "[" : "{")) return false;
    tokens_[i].partner = open.back();
    tokens_[open.back()].partner = i;
    open.pop_back();
  }
  return open.empty();
}

std::size_t Tokens::find(Span span, std::string_view list) const {
  for (std::size_t i = span.begin; i < span.end; i = after(i)) {
    if (is(i, list)) return i;
  }
  return span.end;
}

std::size_t Tokens::reach_back(std::size_t end, std::string_view list) const {
  while (end > 0 && !is(end - 1, list)) end = is(end - 1, ") ]") ? tokens_[end - 1].partner : end - 1;
  return end;
}

std::size_t Tokens::after_template(std::size_t i) const {
  if (!is(i, "<")) return i;
  int depth = 0;
  for (std::size_t k = i; k < size() && !is(k, "; { } ) ] || ?"); k = after(k)) {
    depth += is(k, "<") ? 1 : is(k, ">") ? -1 : is(k, ">>") ? -2 : 0;
    if (depth <= 0) return k + 1;
  }
  return i;
}

std::vector<Span> Tokens::split(Span span) const {
  std::vector<Span> pieces;
  for (std::size_t begin = span.begin; begin < span.end; begin = pieces.back().end + 1)
    pieces.push_back({begin, find({begin, span.end}, ",")});
  return pieces;
}

std::string Tokens::text(Span span) const {
  std::string text;
  for (std::size_t i = span.begin; i < span.end; ++i) text += (*this)[i].text;
  return text;
}

}  // namespace kiln::checker
