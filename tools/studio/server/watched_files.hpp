#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "rasterizer/platform/files.hpp"

namespace kiln::studio {

// Notices that a file is written, replaced, created or removed. It compares the state of the file at each
// path, which also sees saving by rename, changed links and network file systems.
class WatchedFiles {
 public:
  // A file that is new to the set, and was saved after `read_after`, counts as changed.
  void add(const std::string& path, std::int64_t read_after = file_clock());
  // Since the last call.
  bool changed();

 private:
  std::map<std::string, std::optional<FileState>> states_;
};

}  // namespace kiln::studio
