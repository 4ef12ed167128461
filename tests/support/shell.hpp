#pragma once

#include <filesystem>
#include <string>

namespace kiln::test {

struct ShellResult {
  int status = 0;
  std::string out, err;
};

// Runs a script with bash in `folder`. In it, `kiln` is the program that was built with the tests.
ShellResult shell(const std::filesystem::path& folder, const std::string& script);

}  // namespace kiln::test
