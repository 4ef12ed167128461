// Catch2 2 has no way to skip a case, so a program whose case could not run ends with a status that tells
// CTest. Give such a case a tag, and name that in register_apart() in the folder's CMakeLists.txt.
#pragma once

#include <string>

namespace kiln::test {

// Returns `is_there`. If it is false, the program counts as skipped, unless something else in it fails.
bool needs(bool is_there, const std::string& what);
bool needs_program(const std::string& name);

bool has_skipped();

}  // namespace kiln::test
