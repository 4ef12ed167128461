#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "rasterizer/platform/child.hpp"
#include "tools/studio/channel.hpp"
#include "tools/studio/server/watched_files.hpp"

namespace kiln::studio {

// Keeps a worker that has the scene as it was last saved. A save starts a new one, and the old one goes on
// drawing until that has loaded. Workers remember nothing of the page's, so one that dies is simply replaced.
class Supervisor {
 public:
  // `files` are those on the command line, the input first. The worker names the rest.
  Supervisor(std::vector<std::string> worker_command, const std::vector<std::string>& files);

  // Passes a request to the worker. Whatever goes wrong, the reply is JSON with an "error".
  Message ask(const std::string& request);
  // How loading stands, as JSON. It waits a while for that to differ from the status numbered `seen`.
  std::string status_after(int seen);

 private:
  enum class Reason { none, saved, crashed };
  struct Loaded {
    std::shared_ptr<Child> worker;  // Null if there is an error.
    std::string error;
    std::vector<std::string> warnings;
  };

  void watch(const std::stop_token& stop);
  std::optional<Loaded> load();
  void announce_save();
  void publish(Loaded loaded);

  const std::vector<std::string> command_;
  const std::string input_;
  WatchedFiles files_;  // Only the watcher's thread uses it.
  std::mutex asking_;   // The worker takes one request at a time.

  std::mutex mutex_;  // For all that follows.
  std::condition_variable news_;
  Loaded loaded_;
  Reason loading_ = Reason::saved;
  int status_number_ = 0;
  int version_ = 0;  // How many saves have loaded.

  std::jthread watcher_;
};

}  // namespace kiln::studio
