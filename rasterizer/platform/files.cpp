#include "rasterizer/platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cstdio>
#include <memory>
#include <utility>

#include "rasterizer/core/error.hpp"
#include "rasterizer/platform/draft_name.hpp"

namespace kiln {
namespace {

namespace fs = std::filesystem;

constexpr const char* label_attribute = "user.kiln.label";

[[noreturn]] void fail_to(const char* action, const fs::path& path, int code) {
  throw Error({path.string()}, fmt::format("cannot {}: {}", action, std::generic_category().message(code)));
}

// /dev/stdout and /dev/fd/N lead here. They mean an open stream, even if the shell has pointed it at a file.
bool is_open_stream(const fs::path& path) {
  return path.parent_path() == fs::weakly_canonical("/proc/self/fd");
}

// Where `path` leads, which need not exist yet.
fs::path follow_links(fs::path path) {
  for (path = fs::absolute(path);; path = path.parent_path() / fs::read_symlink(path)) {
    path = fs::weakly_canonical(path.parent_path()) / path.filename();
    if (is_open_stream(path) || !fs::is_symlink(path)) return path;
  }
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"));
  struct stat status {};
  if (!file || fstat(fileno(file.get()), &status) != 0) fail_to("read", path, errno);

  std::string bytes;
  // Asking for one byte more than a file's size finds its end in a single read. A pipe has no size.
  std::size_t step = S_ISREG(status.st_mode) ? status.st_size + 1 : 1 << 16;
  while (!std::feof(file.get())) {
    const std::size_t have = bytes.size();
    if (std::max<std::size_t>(have, status.st_size) > most_bytes) {
      const bool is_large = most_bytes >= 1 << 30;
      throw Error({path.string()}, fmt::format("the file is past the limit of {} {}",
                                               most_bytes >> (is_large ? 30 : 20), is_large ? "GiB" : "MiB"));
    }
    bytes.resize(have + step);
    bytes.resize(have + std::fread(bytes.data() + have, 1, step, file.get()));
    if (std::ferror(file.get())) fail_to("read", path, errno);
    step = 1 << 16;
  }
  return bytes;
}

bool was_saved_since(const fs::path& path, fs::file_time_type start) {
  std::error_code gone;
  const fs::file_time_type saved = fs::last_write_time(path, gone);
  return fs::is_regular_file(path, gone) && saved >= start && saved <= fs::file_time_type::clock::now();
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

std::optional<std::string> read_label(const fs::path& path) {
  char text[256];
  const ssize_t size = getxattr(path.c_str(), label_attribute, text, sizeof text);
  return size < 0 ? std::nullopt : std::optional(std::string(text, size));
}

void write_label(const fs::path& path, std::string_view text) {
  setxattr(path.c_str(), label_attribute, text.data(), text.size(), 0);
}

void remove_abandoned_draft(const fs::path& path) {
  std::error_code unknown;
  if (fs::is_regular_file(path, unknown)) remove_idle_draft(follow_links(path));
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  const fs::file_type type = fs::status(path_, error).type();
  if (type == fs::file_type::none || path_.empty()) fail_to("write", path_, error.value());
  const fs::path place = follow_links(path_);
  if (is_open_stream(place)) {
    // A socket or another user's pipe could not be opened again.
    descriptor_ = fcntl(std::atoi(place.filename().c_str()), F_DUPFD_CLOEXEC, 0);
  } else if (type == fs::file_type::regular || type == fs::file_type::not_found) {
    target_ = place;
    open_draft();
  } else {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  }
  if (descriptor_ < 0) fail();
#ifdef F_SETPIPE_SZ
  if (type == fs::file_type::fifo) fcntl(descriptor_, F_SETPIPE_SZ, 1 << 20);  // Raw frames are large.
#endif
}

OutputFile::~OutputFile() {
  draft_.reset();
  if (descriptor_ >= 0) close(descriptor_);
}

void OutputFile::open_draft() {
  if (!target_.has_filename()) fail_to("write", path_, EISDIR);
  // Renaming would get round a file's own write protection.
  if (access(target_.c_str(), W_OK) != 0 && errno != ENOENT) fail();
  std::error_code error;
  fs::create_directories(target_.parent_path(), error);
  if (error) fail_to("write", path_, error.value());
  remove_idle_draft(target_);

#ifdef O_TMPFILE
  if (access("/proc/self/fd", F_OK) == 0) {  // link_as() needs it.
    descriptor_ = open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ >= 0) return;
  }
#endif
  draft_ = std::make_unique<DraftName>(target_);
  descriptor_ = draft_->create();
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {  // An inherited stream may be non-blocking.
      pollfd room{descriptor_, POLLOUT};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void OutputFile::set_label(std::string_view text) const {
  if (target_.empty()) return;
  const bool failed = fsetxattr(descriptor_, label_attribute, text.data(), text.size(), 0) != 0;
  if (failed && (errno == ENOSPC || errno == EDQUOT)) fail();
}

// A new file can take its final name at once. Replacing one needs a rename, and so a name to rename from.
void OutputFile::link_draft() {
  if (link_as(descriptor_, target_)) return;
  draft_ = std::make_unique<DraftName>(target_);
  if (!draft_->link(descriptor_)) fail();
}

void OutputFile::commit() {
  // A network file system may report a full disk only on closing. A copy is closed, to keep the draft's lock.
  if (close(fcntl(descriptor_, F_DUPFD_CLOEXEC, 0)) != 0) fail();
  if (!target_.empty()) {
    struct stat old {};
    if (stat(target_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode & 0777);
    if (!draft_) link_draft();
    if (draft_ && !draft_->replace_target()) fail();
  }
  close(std::exchange(descriptor_, -1));
}

void OutputFile::fail() const { fail_to("write", path_, errno); }

}  // namespace kiln
