// Splits OBJ and MTL text into statements, whatever its line ends, and joins lines that end in a backslash.
#pragma once

#include <string>
#include <string_view>

#include "rasterizer/core/error.hpp"

namespace kiln {

struct Statement {
  std::string keyword;         // In lower case.
  std::string_view arguments;  // With any comment, since names such as "Material #2" are common.
  int line = 0;
};

class Statements {
 public:
  // `start` is where the text begins. Throws Error for text in UTF-16, and for binary data.
  Statements(std::string_view text, const Place& start);

  // Skips blank lines and comments. The statement is valid until the next call; null at the end.
  const Statement* next();

 private:
  std::string_view take_line();

  std::string_view text_;
  char line_end_;
  int next_line_;
  std::string joined_;
  Statement statement_;
};

// The length of the statements that certainly end within `text`.
std::size_t whole_statements(std::string_view text);

// Up to a '#' that starts a word.
std::string_view without_comment(std::string_view arguments);

}  // namespace kiln
