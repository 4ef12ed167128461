#pragma once

#include <stdexcept>
#include <string>

namespace kiln {

// Where in a user's file something went wrong. Lines and columns count from 1; 0 means unknown.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;
};

// Bad input or failed I/O: something the user can put right.
// Misuse of the library by a program throws std::invalid_argument instead.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& cause) : std::runtime_error(cause) {}
  // Reads "file:line:column: cause", which editors can jump to.
  Error(const Place& place, const std::string& cause);
};

}  // namespace kiln
