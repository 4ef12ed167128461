// Compiled code is kept in the user's cache folder,
// in entries named after a fingerprint of what went into them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "rasterizer/core/error.hpp"
#include "rasterizer/platform/folders.hpp"

namespace kiln::compiler {

// $XDG_CACHE_HOME/kiln, or ~/.cache/kiln.
std::filesystem::path cache_folder();
Error unusable_cache(const std::string& cause);

// A folder in the cache that no other thread or process has while this object lives. Opening one waits for
// that, and marks it as used. Throws Error.
class CacheEntry {
 public:
  explicit CacheEntry(const std::string& name);

  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
  LockFile lock_;
};

// Where a compiler writes, so that the entry only ever gets whole files. Each has a new name, because the
// compiler of a process that was killed runs on, and must not write into the next one's work.
class Workshop {
 public:
  explicit Workshop(const CacheEntry& entry);
  ~Workshop();
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
};

inline constexpr std::uintmax_t most_cache_bytes = std::uintmax_t{1} << 30;

// Removes the entries that were used longest ago until the rest fit. Those of the last few minutes stay,
// since a compiler may still be reading them.
void trim_cache(const std::filesystem::path& folder = cache_folder(),
                std::uintmax_t most_bytes = most_cache_bytes);

}  // namespace kiln::compiler
