#include "rasterizer/compiler/cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <isa-l/crc64.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "rasterizer/core/error.hpp"

namespace kiln::compiler {
namespace {

namespace fs = std::filesystem;

// Inside the entry, and open for writing, because network file systems lock nothing else.
int open_lock(const fs::path& entry) {
  return open((entry / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
}

bool is_linked(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && status.st_nlink > 0;
}

std::uintmax_t bytes_in(const fs::path& entry) {
  constexpr std::uintmax_t overhead = 4096;
  std::error_code gone;
  std::uintmax_t bytes = overhead;
  for (const fs::directory_entry& file : fs::directory_iterator(entry, gone)) {
    const std::uintmax_t size = file.file_size(gone);
    bytes += overhead + (gone ? 0 : size);
  }
  return bytes;
}

void remove_contents(const fs::path& entry) {
  std::error_code gone;
  for (const fs::directory_entry& file : fs::directory_iterator(entry, gone)) {
    if (file.path().filename() != "lock") fs::remove(file, gone);
  }
}

void remove_if_idle(const fs::path& entry) {
  const int lock = open_lock(entry);
  if (lock < 0) return;
  std::error_code gone;
  const auto idle_since = fs::file_time_type::clock::now() - std::chrono::minutes(5);
  if (flock(lock, LOCK_EX | LOCK_NB) == 0 && fs::last_write_time(entry / "lock", gone) < idle_since) {
    remove_contents(entry);
    fs::remove(entry / "lock", gone);
    fs::remove(entry, gone);
  }
  close(lock);
}

}  // namespace

Fingerprint& Fingerprint::add(std::string_view bytes) {
  const std::string length = fmt::format("{}:", bytes.size());
  for (const std::string_view part : {std::string_view(length), bytes})
    value_ = crc64_ecma_refl(value_, reinterpret_cast<const unsigned char*>(part.data()), part.size());
  return *this;
}

std::string Fingerprint::text() const { return fmt::format("{:016x}", value_); }

fs::path cache_folder() {
  const char *cache = std::getenv("XDG_CACHE_HOME"), *home = std::getenv("HOME");
  if (cache && *cache) return fs::absolute(cache) / "kiln";
  if (home && *home) return fs::absolute(home) / ".cache/kiln";
  throw Error("there is nowhere to keep compiled shaders; set XDG_CACHE_HOME to a folder of your own");
}

CacheEntry::CacheEntry(const std::string& name) : folder_(cache_folder() / name) {
  const fs::path cache = folder_.parent_path();
  // Another process may trim the entry away between any two of these steps.
  while (lock_ < 0) {
    std::error_code failure;
    fs::create_directories(cache.parent_path(), failure);
    if (!failure) {
      mkdir(cache.c_str(), 0700);  // What lies here gets run, so nobody else may write to it.
      fs::create_directory(folder_, failure);
    }
    if (!failure) lock_ = open_lock(folder_);
    if (!failure && lock_ < 0 && errno == ENOENT) continue;
    if (lock_ < 0) {
      throw Error(fmt::format("cannot keep compiled shaders in {}: {}; set XDG_CACHE_HOME to another folder",
                              cache.string(), std::strerror(failure ? failure.value() : errno)));
    }
    while (flock(lock_, LOCK_EX) != 0 && errno == EINTR) continue;
    if (!is_linked(lock_)) close(std::exchange(lock_, -1));
  }
  futimens(lock_, nullptr);
}

CacheEntry::~CacheEntry() { close(lock_); }

void trim_cache(const fs::path& folder, std::uintmax_t most_bytes) {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, gone)) {
    const fs::file_time_type used = fs::last_write_time(entry.path() / "lock", gone);
    if (!gone) entries.emplace_back(used, entry.path());
  }
  std::sort(entries.rbegin(), entries.rend());
  std::uintmax_t bytes = 0;
  for (const auto& [used, entry] : entries) {
    bytes += bytes_in(entry);
    if (bytes > most_bytes) remove_if_idle(entry);
  }
}

}  // namespace kiln::compiler
