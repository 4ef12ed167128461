#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace kiln {

// All of a file's bytes. Throws Error naming the file and the cause.
std::string read_file(const std::filesystem::path& path);

// Creates the folders above `path`, then replaces the file whole or not at all. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace kiln
