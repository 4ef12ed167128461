// Starting other programs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kiln {

// A program and its arguments. No shell reads them.
using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// The parts of a text between blanks.
Words split_words(const std::string& text);

// The file that a command's name stands for, searching PATH as a shell does.
std::optional<std::filesystem::path> find_program(const std::string& name);

// Replaces this program with the one at that path. Throws Error.
[[noreturn]] void become_program(const Words& command);

struct Finished {
  bool succeeded = false;
  std::string output;  // Both streams.
};

// Runs a program to its end, in the C locale so that its messages can be read. Throws Error if it cannot
// start.
Finished run_program(const Words& command);

}  // namespace kiln
