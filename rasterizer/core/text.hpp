// Small tools for ASCII text, which no locale affects.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace kiln {

constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// Removes the first word from `text` and returns it. Empty when none is left.
inline std::string_view take_word(std::string_view& text) {
  std::size_t first = 0;
  while (first < text.size() && is_blank(text[first])) ++first;
  std::size_t end = first;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view word = text.substr(first, end - first);
  text.remove_prefix(end);
  return word;
}

// Whether the word is one of those in `list`, where each has a space on both sides.
inline bool is_listed(std::string_view list, std::string_view word) {
  return word.size() < list.size() && list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

inline std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

// '\n', or '\r' for text that has only those.
inline char line_end_of(std::string_view text) {
  return text.find('\n') != std::string_view::npos ? '\n' : '\r';
}

// Nothing unless the whole word is a number.
template <class Number>
std::optional<Number> to_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number value{};
  const auto result = std::from_chars(word.data(), word.data() + word.size(), value);
  if (result.ec != std::errc() || result.ptr != word.data() + word.size()) return std::nullopt;
  return value;
}

}  // namespace kiln
