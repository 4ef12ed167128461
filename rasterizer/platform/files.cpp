#include "rasterizer/platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <ctime>
#include <memory>
#include <utility>

#include "rasterizer/core/error.hpp"

namespace kiln {
namespace {

namespace fs = std::filesystem;

std::int64_t nanoseconds(const timespec& time) { return time.tv_sec * 1'000'000'000LL + time.tv_nsec; }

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

std::optional<FileState> file_state(const fs::path& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return std::nullopt;
  return FileState{{file.st_dev, file.st_ino}, file.st_size, nanoseconds(file.st_ctim)};
}

std::int64_t file_clock() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME_COARSE, &time);
  return nanoseconds(time);
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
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
    stream_.reset(fcntl(std::atoi(place.filename().c_str()), F_DUPFD_CLOEXEC, 0));
  } else if (type == fs::file_type::regular || type == fs::file_type::not_found) {
    open_draft(place);
  } else {
    stream_.reset(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
  }
  if (!draft_ && !stream_) fail();
  if (type == fs::file_type::fifo) fcntl(stream_.get(), F_SETPIPE_SZ, 1 << 20);  // Raw frames are large.
}

void OutputFile::open_draft(const fs::path& target) try {
  if (!target.has_filename()) fail_to("write", path_, EISDIR);
  // Renaming would get round a file's own write protection.
  if (access(target.c_str(), W_OK) != 0 && errno != ENOENT) fail();
  fs::create_directories(target.parent_path());
  draft_.emplace(target);
  struct stat old {};
  if (stat(target.c_str(), &old) == 0) fchmod(draft_->descriptor(), old.st_mode & 0777);
} catch (const std::system_error& error) {
  fail_to("write", path_, error.code().value());
}

void OutputFile::write(std::string_view bytes) {
  const int descriptor = draft_ ? draft_->descriptor() : stream_.get();
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {  // An inherited stream may be non-blocking.
      pollfd room{descriptor, POLLOUT};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void OutputFile::commit() try {
  if (draft_) draft_->replace_target();
  draft_.reset();
  if (stream_ && close(stream_.release()) != 0) fail();
} catch (const std::system_error& error) {
  fail_to("write", path_, error.code().value());
}

void OutputFile::fail() const { fail_to("write", path_, errno); }

}  // namespace kiln
