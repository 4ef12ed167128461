#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "rasterizer/core/limits.hpp"

namespace kiln {

// All of a file's bytes. Throws Error naming the file and the cause.
// The limit also stops an endless source, such as /dev/zero, from taking all the memory.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes = limits::file_bytes);

// Whether an ordinary file was last written between then and now, so that a reader may have got either
// version.
bool was_saved_since(const std::filesystem::path& path, std::filesystem::file_time_type start);

// Creates the folders above `path`, then replaces the file whole or not at all. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// A label is a short text that is kept outside a file's bytes, in an extended attribute. Some file systems
// have none and copying may lose it, so neither function fails.
std::optional<std::string> read_label(const std::filesystem::path& path);
void write_label(const std::filesystem::path& path, std::string_view text);

// Removes what a process left that was killed while it wrote `path`. Writing the file again does so too.
void remove_abandoned_draft(const std::filesystem::path& path);

class DraftName;

// A file written piece by piece, which replaces `path` only at commit(). Until then it has no name where the
// file system allows that, so even a killed process leaves nothing behind. A symbolic link is followed and
// kept. A pipe or device, such as /dev/null or /dev/stdout, gets the bytes as they come. Throws Error.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  // So that the file never appears without it.
  void set_label(std::string_view text) const;
  void commit();

 private:
  void open_draft();
  void link_draft();
  [[noreturn]] void fail() const;

  std::filesystem::path path_;        // As the user gave it, for messages.
  std::filesystem::path target_;      // The file to replace; empty for a pipe or device.
  std::unique_ptr<DraftName> draft_;  // While the file has a temporary name.
  int descriptor_ = -1;
};

}  // namespace kiln
