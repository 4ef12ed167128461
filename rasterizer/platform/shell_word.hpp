#pragma once

#include <string>

namespace kiln {

// Any text as one word of a POSIX shell command, in quotes if it needs them.
std::string shell_word(const std::string& text);

}  // namespace kiln
