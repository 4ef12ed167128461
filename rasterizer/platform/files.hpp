#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "rasterizer/core/limits.hpp"
#include "rasterizer/platform/draft.hpp"

namespace kiln {

// A path by which OutputFile and write_file reach it.
inline constexpr const char* standard_output = "/dev/stdout";

// All of a file's bytes. Throws Error naming the file and the cause.
// The limit also stops an endless source, such as /dev/zero, from taking all the memory.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes = limits::file_bytes);

// Whether an ordinary file was last written between then and now, so that a reader may have got either
// version.
bool was_saved_since(const std::filesystem::path& path, std::filesystem::file_time_type start);

// The same for every path that leads to one file.
struct FileId {
  std::uint64_t device = 0, number = 0;
  auto operator<=>(const FileId&) const = default;
};

struct FileState {
  FileId id;
  std::int64_t size = 0;
  std::int64_t changed_at = 0;  // By file_clock(). Unlike the time of saving, no program can set it.
  bool operator==(const FileState&) const = default;
};

// Nothing unless the path leads to an ordinary file.
std::optional<FileState> file_state(const std::filesystem::path& path);
// Nanoseconds by the clock that stamps files.
std::int64_t file_clock();

// Creates the folders above `path`, then replaces the file whole or not at all. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Removes what a process left that was killed while it wrote `path`. Writing the file again does so too.
void remove_abandoned_draft(const std::filesystem::path& path);

// A file written piece by piece into a Draft, which replaces `path` only at commit(). A symbolic link is
// followed and kept. A pipe or device, such as /dev/null or /dev/stdout, gets the bytes as they come.
// Throws Error.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);

  void write(std::string_view bytes);
  // Where the bytes are until commit(). Empty for a pipe or device.
  std::filesystem::path draft_path() const { return draft_ ? draft_->path() : std::filesystem::path(); }
  void commit();

 private:
  void open_draft(const std::filesystem::path& target);
  [[noreturn]] void fail() const;

  std::filesystem::path path_;  // As the user gave it, for messages.
  // One or the other is in use.
  std::optional<Draft> draft_;
  Descriptor stream_;
};

}  // namespace kiln
