#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace kiln {

// All of a file's bytes. Throws Error naming the file and the cause.
std::string read_file(const std::filesystem::path& path);

// Creates the folders above `path`, then replaces the file whole or not at all. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view bytes);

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
  void commit();

 private:
  void open_draft();
  void name_draft();
  [[noreturn]] void fail() const;

  std::filesystem::path path_;    // As the user gave it, for messages.
  std::filesystem::path target_;  // The file to replace; empty for a pipe or device.
  std::filesystem::path draft_;   // The temporary name, while there is one.
  int descriptor_ = -1;
};

}  // namespace kiln
