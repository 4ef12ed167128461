#include "tools/studio/server/watched_files.hpp"

#include <sys/stat.h>

#include <ctime>
#include <utility>

namespace kiln::studio {
namespace {

std::int64_t nanoseconds(const timespec& time) { return time.tv_sec * 1'000'000'000LL + time.tv_nsec; }

}  // namespace

std::int64_t WatchedFiles::now() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME_COARSE, &time);
  return nanoseconds(time);
}

WatchedFiles::Stamp WatchedFiles::stamp_of(const std::string& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return {};
  return {nanoseconds(file.st_ctim), file.st_size, file.st_ino};
}

void WatchedFiles::add(const std::string& path, std::int64_t read_after) {
  const Stamp stamp = stamp_of(path);
  stamps_.try_emplace(path, stamp.changed_at > read_after ? Stamp{} : stamp);
}

bool WatchedFiles::changed() {
  bool any = false;
  for (auto& [path, stamp] : stamps_) {
    const Stamp old = std::exchange(stamp, stamp_of(path));
    any = any || old != stamp;
  }
  return any;
}

}  // namespace kiln::studio
