// Text files that the build puts inside the programs.
#pragma once

#include <span>
#include <string_view>

namespace kiln::studio {

struct EmbeddedFile {
  std::string_view ending;  // Of its path: "/FOLDER/NAME".
  std::string_view text;
};

// The page, in the server.
std::span<const EmbeddedFile> page_files();
// The built-in effects and the headers that they call, in the worker.
std::span<const EmbeddedFile> effect_sources();

// Null unless the path has the ending of one of the files.
inline const EmbeddedFile* find_embedded(std::span<const EmbeddedFile> files, std::string_view path) {
  for (const EmbeddedFile& file : files) {
    if (path.ends_with(file.ending)) return &file;
  }
  return nullptr;
}

}  // namespace kiln::studio
