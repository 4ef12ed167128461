// The temporary names of files on their way into place, and how none of them is left behind.
#pragma once

#include <filesystem>
#include <functional>
#include <list>

namespace kiln {

// A hidden name beside a target. It follows from the target's name, so that a later process can find what a
// killed one left. A lock on the file tells that process whether it is still being written.
class DraftName {
 public:
  explicit DraftName(std::filesystem::path target) : target_(std::move(target)) {}
  // Removes the file, unless it has replaced the target. Its descriptor must still be open.
  ~DraftName();
  DraftName(const DraftName&) = delete;
  DraftName& operator=(const DraftName&) = delete;

  // These fail as system calls do, with errno.
  int create();               // A new file of this name. Returns its descriptor.
  bool link(int descriptor);  // Gives this name to a file that has none.
  bool replace_target();

 private:
  bool take(const std::function<int()>& make_file);
  void forget();

  const std::filesystem::path target_;
  std::filesystem::path name_;
  int descriptor_ = -1;  // While the name is ours.
  std::list<const char*>::iterator listed_;
};

// Gives a file that was opened with O_TMPFILE a name that is not in use.
bool link_as(int descriptor, const std::filesystem::path& name);

// Removes the draft of `target`, unless a living process is writing it.
void remove_idle_draft(const std::filesystem::path& target);

// For a program's main(): Ctrl-C, SIGTERM and SIGHUP then remove this process's drafts before they end it.
void remove_drafts_on_interrupt();

}  // namespace kiln
