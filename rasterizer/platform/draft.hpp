// The temporary file that an output is written to, and how none is left behind.
#pragma once

#include <filesystem>

#include "rasterizer/platform/descriptor.hpp"

namespace kiln {

// A hidden file beside its target. Its name follows from the target's, so that a later process can find what
// a killed one left. A lock on the file tells that process whether it is still being written. Failures throw
// std::system_error.
class Draft {
 public:
  explicit Draft(std::filesystem::path target);
  // Removes the file, unless it has replaced the target.
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  const std::filesystem::path& path() const { return path_; }
  int descriptor() const { return file_.get(); }
  void replace_target() const;

 private:
  const std::filesystem::path target_;
  std::filesystem::path path_;
  Descriptor file_;
};

// Removes the draft of `target`, unless a living process is writing it.
void remove_idle_draft(const std::filesystem::path& target);

// For a process that is about to end: removes its drafts. A thread that uses one afterwards waits for ever.
void abandon_drafts();

}  // namespace kiln
