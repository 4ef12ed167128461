#pragma once

#include <sys/types.h>

#include <chrono>

#include "rasterizer/platform/process.hpp"

namespace kiln::studio {

// A process with a socket to this one, which it finds at `child_socket`. It is killed with this object.
class Child {
 public:
  // Throws Error if the program cannot start.
  explicit Child(const compiler::Words& command);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  int socket() const { return socket_.get(); }
  // Whether it has sent something, or has gone, within that time.
  bool wait_for_input(std::chrono::milliseconds time) const;
  // Any thread may call this.
  void kill() const;
  // Waits for its end, and gives the signal that caused it, or 0.
  int fatal_signal() const;

 private:
  pid_t process_ = 0;
  Descriptor socket_;
};

}  // namespace kiln::studio
