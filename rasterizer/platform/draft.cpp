#include "rasterizer/platform/draft.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <mutex>
#include <random>
#include <set>

#include "rasterizer/core/fingerprint.hpp"

namespace kiln {
namespace {

namespace fs = std::filesystem;

constexpr int most_attempts = 10;

std::mutex drafts_mutex;

// Never destroyed, since Ctrl-C may come while the program exits.
std::set<const Draft*>& drafts() {
  static auto* const all = new std::set<const Draft*>;
  return *all;
}

[[noreturn]] void fail(int code) { throw std::system_error(code, std::generic_category()); }

fs::path draft_of(const fs::path& target, const std::string& salt = "") {
  const std::string code = Fingerprint().add(target.filename().string()).add(salt).text();
  return target.parent_path() / (".kiln-" + code + ".tmp");
}

bool is_name_of(const fs::path& name, int descriptor) {
  struct stat named {};
  struct stat opened {};
  return lstat(name.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

void remove_if_ours(const fs::path& name, int descriptor) {
  if (is_name_of(name, descriptor)) unlink(name.c_str());
}

}  // namespace

Draft::Draft(fs::path target) : target_(std::move(target)), path_(draft_of(target_)) {
  remove_idle_draft(target_);
  const std::lock_guard lock(drafts_mutex);
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    const int file = open(path_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (file < 0 && errno != EEXIST) fail(errno);
    file_.reset(file);
    if (file_) flock(file, LOCK_EX);
    if (file_ && is_name_of(path_, file)) {
      drafts().insert(this);
      return;
    }
    // Somebody else writes the same target. They have the name, or took our file for an idle one.
    path_ = draft_of(target_, std::to_string(std::random_device()()));
  }
  fail(EEXIST);
}

Draft::~Draft() {
  const std::lock_guard lock(drafts_mutex);
  remove_if_ours(path_, descriptor());
  drafts().erase(this);
}

void Draft::replace_target() const {
  // A network file system may report a full disk only on closing. A copy is closed, to keep the file's lock.
  if (close(fcntl(descriptor(), F_DUPFD_CLOEXEC, 0)) != 0) fail(errno);
  const std::lock_guard lock(drafts_mutex);
  // Where locks do not reach across machines, the name may by now be that of somebody's unfinished file.
  if (!is_name_of(path_, descriptor())) fail(ESTALE);
  fs::rename(path_, target_);
}

void remove_idle_draft(const fs::path& target) {
  const fs::path name = draft_of(target);
  // For writing, because network file systems lock nothing else.
  const Descriptor file(open(name.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  if (file && flock(file.get(), LOCK_EX | LOCK_NB) == 0) remove_if_ours(name, file.get());
}

void abandon_drafts() {
  drafts_mutex.lock();
  for (const Draft* draft : drafts()) remove_if_ours(draft->path(), draft->descriptor());
}

}  // namespace kiln
