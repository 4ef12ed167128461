#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kiln::compiler {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// The parts of a text between blanks.
Words split_words(const std::string& text);

// The file that a command's name stands for, searching PATH as a shell does.
std::optional<std::filesystem::path> find_program(const std::string& name);

struct Finished {
  bool succeeded = false;
  std::string output;  // Both streams.
};

// Runs a program without a shell, in the C locale so that its messages can be read.
// Throws Error if it cannot start.
Finished run(const Words& command);

}  // namespace kiln::compiler
