// Folders that several processes share.
#pragma once

#include <filesystem>

#include "rasterizer/platform/descriptor.hpp"

namespace kiln {

// Where programs keep what they can make again: $XDG_CACHE_HOME, or ~/.cache. Empty if there is no such
// place.
std::filesystem::path user_cache_folder();

// One that only its owner can use, unless it is there already.
void create_private_folder(const std::filesystem::path& folder);
// One whose name is `start` and some letters that no other has. Throws std::system_error.
std::filesystem::path create_unique_folder(const std::filesystem::path& start);

// A file that one thread or process holds at a time, until the object goes or its process ends.
class LockFile {
 public:
  // Waits for its turn, and sets the file's time to now. False if the file or its folder was removed
  // meanwhile. Throws std::system_error.
  bool take(const std::filesystem::path& file);
  // False if somebody holds it, or if it cannot be made.
  bool take_if_free(const std::filesystem::path& file);

 private:
  Descriptor file_;
};

}  // namespace kiln
