// Compiled code is kept in the user's cache folder,
// in entries named after a fingerprint of what went into them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace kiln::compiler {

class Fingerprint {
 public:
  Fingerprint& add(std::string_view bytes);
  std::string text() const;

 private:
  std::uint64_t value_ = 0;
};

// $XDG_CACHE_HOME/kiln, or ~/.cache/kiln.
std::filesystem::path cache_folder();

// A folder in the cache that no other thread or process has while this object lives. Opening one waits for
// that, and marks it as used. Throws Error.
class CacheEntry {
 public:
  explicit CacheEntry(const std::string& name);
  ~CacheEntry();
  CacheEntry(const CacheEntry&) = delete;
  CacheEntry& operator=(const CacheEntry&) = delete;

  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
  int lock_ = -1;
};

inline constexpr std::uintmax_t most_cache_bytes = std::uintmax_t{1} << 30;

// Removes the entries that were used longest ago until the rest fit. Those of the last few minutes stay,
// since a compiler may still be reading them.
void trim_cache(const std::filesystem::path& folder = cache_folder(),
                std::uintmax_t most_bytes = most_cache_bytes);

}  // namespace kiln::compiler
