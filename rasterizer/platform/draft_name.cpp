#include "rasterizer/platform/draft_name.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <random>

#include "rasterizer/core/fingerprint.hpp"

namespace kiln {
namespace {

namespace fs = std::filesystem;

constexpr int most_attempts = 10;

// Never destroyed, since a signal may come while the program exits.
std::list<const char*>& names_in_use() {
  static auto* const names = new std::list<const char*>;
  return *names;
}

std::atomic_flag names_are_busy;

// A mutex for the names that a signal handler can take. Its holder must not allocate, since the handler may
// have stopped another thread inside malloc.
class NamesLock {
 public:
  NamesLock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &blocked_before_);
    while (names_are_busy.test_and_set()) sched_yield();
  }
  ~NamesLock() {
    names_are_busy.clear();
    pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr);
  }

 private:
  sigset_t blocked_before_{};
};

void remove_drafts_and_end(int signal) {
  const NamesLock lock;  // Held to the end, so that no other thread starts a draft.
  for (const char* name : names_in_use()) unlink(name);
  std::signal(signal, SIG_DFL);
  raise(signal);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  _exit(128 + signal);  // A container's first process cannot be ended by its own signal.
}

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

}  // namespace

DraftName::~DraftName() {
  if (descriptor_ < 0) return;
  if (is_name_of(name_, descriptor_)) unlink(name_.c_str());
  forget();
}

int DraftName::create() {
  const auto make_file = [&] { return open(name_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666); };
  for (int attempt = 1; take(make_file); ++attempt) {
    flock(descriptor_, LOCK_EX);
    if (is_name_of(name_, descriptor_) || attempt == most_attempts) break;
    // Another writer of the target came before the lock, and took the file for an idle one.
    close(descriptor_);
    forget();
  }
  return descriptor_;
}

bool DraftName::link(int descriptor) {
  flock(descriptor, LOCK_EX);
  return take([&] { return link_as(descriptor, name_) ? descriptor : -1; });
}

bool DraftName::replace_target() {
  // Where locks do not reach across machines, the name may by now be that of somebody's unfinished file.
  if (!is_name_of(name_, descriptor_)) {
    errno = ESTALE;
    return false;
  }
  if (std::rename(name_.c_str(), target_.c_str()) != 0) return false;
  forget();
  return true;
}

bool DraftName::take(const std::function<int()>& make_file) {
  // The usual name is not free while somebody else writes the same target.
  for (name_ = draft_of(target_);; name_ = draft_of(target_, std::to_string(std::random_device()()))) {
    std::list<const char*> entry{name_.c_str()};
    std::list<const char*>& names = names_in_use();
    const NamesLock lock;
    descriptor_ = make_file();
    if (descriptor_ >= 0) {
      listed_ = entry.begin();
      names.splice(names.end(), entry);
      return true;
    }
    if (errno != EEXIST) return false;
  }
}

void DraftName::forget() {
  std::list<const char*> entry;
  const NamesLock lock;
  entry.splice(entry.end(), names_in_use(), listed_);
  descriptor_ = -1;
}

bool link_as(int descriptor, const fs::path& name) {
  char handle[32];
  std::snprintf(handle, sizeof handle, "/proc/self/fd/%d", descriptor);
  return linkat(AT_FDCWD, handle, AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void remove_idle_draft(const fs::path& target) {
  const fs::path name = draft_of(target);
  // For writing, because network file systems lock nothing else.
  const int file = open(name.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return;
  if (flock(file, LOCK_EX | LOCK_NB) == 0 && is_name_of(name, file)) unlink(name.c_str());
  close(file);
}

void remove_drafts_on_interrupt() {
  names_in_use();  // The first call allocates, which the handler must not.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, remove_drafts_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);  // As by nohup.
  }
}

}  // namespace kiln
