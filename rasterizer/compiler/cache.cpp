#include "rasterizer/compiler/cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace kiln::compiler {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view workshop_prefix = "workshop-";

// Inside the entry, and open for writing, because network file systems lock nothing else.
int open_lock(const fs::path& entry) {
  return open((entry / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
}

bool is_linked(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && status.st_nlink > 0;
}

// Any of them may be gone by the time it is used, and so may the folder.
std::vector<fs::path> contents_of(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code gone;
  for (fs::directory_iterator file(folder, gone), end; !gone && file != end; file.increment(gone))
    paths.push_back(file->path());
  return paths;
}

std::uintmax_t bytes_in(const fs::path& path) {
  constexpr std::uintmax_t overhead = 4096;
  std::error_code no_file;
  const std::uintmax_t size = fs::file_size(path, no_file);
  if (!no_file) return overhead + size;
  std::uintmax_t bytes = overhead;
  for (const fs::path& inner : contents_of(path)) bytes += bytes_in(inner);
  return bytes;
}

void remove_if_idle(const fs::path& entry) {
  const Descriptor lock(open_lock(entry));
  if (!lock || flock(lock.get(), LOCK_EX | LOCK_NB) != 0) return;
  std::error_code gone;
  const auto idle_since = fs::file_time_type::clock::now() - std::chrono::minutes(5);
  if (fs::last_write_time(entry / "lock", gone) >= idle_since) return;
  for (const fs::path& file : contents_of(entry)) {
    if (file.filename() != "lock") fs::remove_all(file, gone);
  }
  fs::remove(entry / "lock", gone);
  fs::remove(entry, gone);
}

}  // namespace

fs::path cache_folder() {
  const char *cache = std::getenv("XDG_CACHE_HOME"), *home = std::getenv("HOME");
  if (cache && *cache) return fs::absolute(cache) / "kiln";
  if (home && *home) return fs::absolute(home) / ".cache/kiln";
  throw Error("there is nowhere to keep compiled shaders; set XDG_CACHE_HOME to a folder of your own");
}

Error unusable_cache(const std::string& cause) {
  return Error(fmt::format("cannot keep compiled shaders in {}: {}; set XDG_CACHE_HOME to another folder",
                           cache_folder().string(), cause));
}

CacheEntry::CacheEntry(const std::string& name) : folder_(cache_folder() / name) {
  const fs::path cache = folder_.parent_path();
  // Another process may trim the entry away between any two of these steps.
  while (!lock_) {
    std::error_code failure;
    fs::create_directories(cache.parent_path(), failure);
    if (!failure) {
      mkdir(cache.c_str(), 0700);  // What lies here gets run, so nobody else may write to it.
      fs::create_directory(folder_, failure);
    }
    if (failure) throw unusable_cache(failure.message());
    lock_.reset(open_lock(folder_));
    if (!lock_ && errno == ENOENT) continue;
    if (!lock_) throw unusable_cache(std::strerror(errno));
    while (flock(lock_.get(), LOCK_EX) != 0 && errno == EINTR) continue;
    if (!is_linked(lock_.get())) lock_.reset();
  }
  futimens(lock_.get(), nullptr);

  // With the lock in hand, any workshop is that of a process that was killed.
  std::error_code gone;
  for (const fs::path& file : contents_of(folder_)) {
    if (file.filename().string().starts_with(workshop_prefix)) fs::remove_all(file, gone);
  }
}

Workshop::Workshop(const CacheEntry& entry) {
  std::string name = (entry.folder() / workshop_prefix).string() + "XXXXXX";
  if (!mkdtemp(name.data())) throw unusable_cache(std::strerror(errno));
  folder_ = name;
}

Workshop::~Workshop() {
  std::error_code gone;
  fs::remove_all(folder_, gone);
}

void trim_cache(const fs::path& folder, std::uintmax_t most_bytes) {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  std::error_code gone;
  for (const fs::path& entry : contents_of(folder)) {
    const fs::file_time_type used = fs::last_write_time(entry / "lock", gone);
    if (!gone) entries.emplace_back(used, entry);
  }
  std::sort(entries.rbegin(), entries.rend());
  std::uintmax_t bytes = 0;
  for (const auto& [used, entry] : entries) {
    bytes += bytes_in(entry);
    if (bytes > most_bytes) remove_if_idle(entry);
  }
}

}  // namespace kiln::compiler
