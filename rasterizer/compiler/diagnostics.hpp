// From pages of compiler output to a few lines about the author's own code.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace kiln::compiler {

struct Diagnostic {
  bool is_error = true;
  std::filesystem::path file;
  int line = 0, column = 0;
  std::string message;  // With types called by the names that shaders use.

  // "file:line:column: message", the line of code with a mark under it,
  // and a hint if the mistake is a usual one.
  std::string text() const;
};

// Reads GCC's or Clang's messages. One from inside a header moves to the line of the author's that led to it.
// Each line keeps only its first message.
std::vector<Diagnostic> read_diagnostics(const std::string& output,
                                         const std::function<bool(const std::filesystem::path&)>& is_authors);

}  // namespace kiln::compiler
