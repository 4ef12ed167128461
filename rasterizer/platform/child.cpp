#include "rasterizer/platform/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "rasterizer/core/error.hpp"
#include "rasterizer/platform/spawn.hpp"

namespace kiln {

Child::Child(const Words& command) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    throw Error({command.front()}, std::strerror(errno));
  socket_.reset(ends[0]);
  const Descriptor its_end(ends[1]);
  constexpr int frame_bytes = 4 << 20;
  setsockopt(its_end.get(), SOL_SOCKET, SO_SNDBUF, &frame_bytes, sizeof frame_bytes);
  process_ = spawn(command, [&](posix_spawn_file_actions_t* actions) {
    posix_spawn_file_actions_adddup2(actions, its_end.get(), child_socket);
    posix_spawn_file_actions_addclosefrom_np(actions,
                                             child_socket + 1);  // Such as the browser's connections.
  });
}

Child::~Child() {
  kill();
  wait_for(process_);
}

bool Child::wait_for_input(std::chrono::milliseconds time) const {
  pollfd input{socket(), POLLIN};
  return poll(&input, 1, int(time.count())) > 0;
}

void Child::kill() const { ::kill(process_, SIGKILL); }

Child::End Child::wait_for_end() const {
  siginfo_t end{};
  // It stays a zombie until the destructor, so that kill() cannot hit another process with its number.
  waitid(P_PID, process_, &end, WEXITED | WNOWAIT);
  if (end.si_code == CLD_EXITED) return {};
  return {end.si_status == SIGALRM, strsignal(end.si_status)};
}

void keep_child_socket_private() { fcntl(child_socket, F_SETFD, FD_CLOEXEC); }

}  // namespace kiln
