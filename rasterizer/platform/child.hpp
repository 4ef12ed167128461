#pragma once

#include <chrono>

#include "rasterizer/platform/descriptor.hpp"
#include "rasterizer/platform/process.hpp"

namespace kiln {

constexpr int child_socket = 3;

// A process with a socket to this one, which it finds at `child_socket`. It is killed with this object.
class Child {
 public:
  // Throws Error if the program cannot start.
  explicit Child(const Words& command);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  int socket() const { return socket_.get(); }
  // Whether it has sent something, or has gone, within that time.
  bool wait_for_input(std::chrono::milliseconds time) const;
  // Any thread may call this.
  void kill() const;

  struct End {
    bool passed_deadline = false;  // Its own, from set_deadline().
    std::string crash;             // Such as "Segmentation fault". Empty if it exited.
  };
  End wait_for_end() const;

 private:
  int process_ = 0;
  Descriptor socket_;
};

// For the child: or the programs that it starts would hold the socket open.
void keep_child_socket_private();

}  // namespace kiln
