#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace kiln::studio {

// Notices that a file is written, replaced, created or removed. It compares what stat() says of each path,
// which also sees saving by rename, changed links and network file systems.
class WatchedFiles {
 public:
  // Nanoseconds by the clock that stamps files.
  static std::int64_t now();

  // A file that is new to the set, and was saved after `read_after`, counts as changed.
  void add(const std::string& path, std::int64_t read_after = now());
  // Since the last call.
  bool changed();

 private:
  struct Stamp {
    std::int64_t changed_at = 0, size = 0;
    std::uint64_t inode = 0;
    bool operator==(const Stamp&) const = default;
  };
  static Stamp stamp_of(const std::string& path);

  std::map<std::string, Stamp> stamps_;
};

}  // namespace kiln::studio
