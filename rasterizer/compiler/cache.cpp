#include "rasterizer/compiler/cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace kiln::compiler {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view workshop_prefix = "workshop-";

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
  LockFile lock;
  if (!lock.take_if_free(entry / "lock")) return;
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
  if (const fs::path folder = user_cache_folder(); !folder.empty()) return folder / "kiln";
  throw Error("there is nowhere to keep compiled shaders; set XDG_CACHE_HOME to a folder of your own");
}

Error unusable_cache(const std::string& cause) {
  return Error(fmt::format("cannot keep compiled shaders in {}: {}; set XDG_CACHE_HOME to another folder",
                           cache_folder().string(), cause));
}

CacheEntry::CacheEntry(const std::string& name) try : folder_(cache_folder() / name) {
  const fs::path cache = folder_.parent_path();
  // Another process may trim the entry away between any two of these steps.
  do {
    fs::create_directories(cache.parent_path());
    create_private_folder(cache);  // What lies here gets run, so nobody else may write to it.
    fs::create_directory(folder_);
  } while (!lock_.take(folder_ / "lock"));

  // With the lock in hand, any workshop is that of a process that was killed.
  std::error_code gone;
  for (const fs::path& file : contents_of(folder_)) {
    if (file.filename().string().starts_with(workshop_prefix)) fs::remove_all(file, gone);
  }
} catch (const std::system_error& error) {
  throw unusable_cache(error.code().message());
}

Workshop::Workshop(const CacheEntry& entry) try
    : folder_(create_unique_folder(entry.folder() / workshop_prefix)) {
} catch (const std::system_error& error) {
  throw unusable_cache(error.code().message());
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
