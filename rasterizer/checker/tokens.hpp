// The words of a shader, read from the preprocessor's output, so that macros and includes are resolved.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::checker {

// Whether the word is in a list that is separated by single blanks.
bool is_one_of(std::string_view word, std::string_view list);

struct Token {
  std::string_view text;
  const std::string* file = nullptr;
  int line = 0;
  bool is_name = false;
  std::size_t partner = 0;  // Of a bracket: the index of the other one.
};

// The tokens from `begin` up to, but not including, `end`.
struct Span {
  std::size_t begin = 0, end = 0;

  bool holds(std::size_t i) const { return i >= begin && i < end; }
  std::size_t size() const { return end > begin ? end - begin : 0; }
};

class Tokens {
 public:
  // Leaves out kiln's and the system's headers. If the brackets do not match there are no tokens: the
  // compiler reports that.
  explicit Tokens(std::string_view preprocessed);

  std::size_t size() const { return tokens_.size(); }
  // Beyond either end, an empty token.
  const Token& operator[](std::size_t i) const { return i < size() ? tokens_[i] : nothing_; }
  bool is(std::size_t i, std::string_view list) const { return is_one_of((*this)[i].text, list); }

  // The token after this one, or after its closing bracket if it opens one.
  std::size_t after(std::size_t i) const { return (is(i, "( [ {") ? tokens_[i].partner : i) + 1; }
  Span inside(std::size_t bracket) const { return {bracket + 1, (*this)[bracket].partner}; }
  // The first token from the list that is outside brackets, or else the span's end.
  std::size_t find(Span span, std::string_view list) const;
  // Where the span starts that ends at `end` and has no token from the list outside round or square brackets.
  std::size_t reach_back(std::size_t end, std::string_view list) const;
  // The token after the template arguments that start at i, or i if none do.
  std::size_t after_template(std::size_t i) const;
  // The pieces between commas that are outside brackets.
  std::vector<Span> split(Span span) const;
  std::string text(Span span) const;

 private:
  bool match_brackets();

  std::vector<Token> tokens_;
  std::deque<std::string> files_;
  Token nothing_;
};

}  // namespace kiln::checker
