#include "rasterizer/platform/folders.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstdlib>

namespace kiln {
namespace {

namespace fs = std::filesystem;

// For writing, because network file systems lock nothing else.
int open_lock(const fs::path& file) { return open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600); }

bool is_linked(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && status.st_nlink > 0;
}

}  // namespace

fs::path user_cache_folder() {
  const char *cache = std::getenv("XDG_CACHE_HOME"), *home = std::getenv("HOME");
  if (cache && *cache) return fs::absolute(cache);
  return home && *home ? fs::absolute(home) / ".cache" : fs::path();
}

void create_private_folder(const fs::path& folder) { mkdir(folder.c_str(), 0700); }

fs::path create_unique_folder(const fs::path& start) {
  std::string name = start.string() + "XXXXXX";
  if (!mkdtemp(name.data())) throw std::system_error(errno, std::generic_category());
  return name;
}

bool LockFile::take(const fs::path& file) {
  file_.reset(open_lock(file));
  if (!file_ && errno == ENOENT) return false;
  if (!file_) throw std::system_error(errno, std::generic_category());
  while (flock(file_.get(), LOCK_EX) != 0 && errno == EINTR) continue;
  futimens(file_.get(), nullptr);
  if (!is_linked(file_.get())) file_.reset();
  return bool(file_);
}

bool LockFile::take_if_free(const fs::path& file) {
  file_.reset(open_lock(file));
  return file_ && flock(file_.get(), LOCK_EX | LOCK_NB) == 0;
}

}  // namespace kiln
