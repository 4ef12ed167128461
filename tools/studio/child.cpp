#include "tools/studio/child.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "rasterizer/core/error.hpp"
#include "tools/studio/channel.hpp"

namespace kiln::studio {

Child::Child(const compiler::Words& command) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    throw Error({command.front()}, std::strerror(errno));
  socket_.reset(ends[0]);
  const Descriptor its_end(ends[1]);
  constexpr int frame_bytes = 4 << 20;
  setsockopt(its_end.get(), SOL_SOCKET, SO_SNDBUF, &frame_bytes, sizeof frame_bytes);
  process_ = compiler::start(command, [&](posix_spawn_file_actions_t* actions) {
    posix_spawn_file_actions_adddup2(actions, its_end.get(), child_socket);
    posix_spawn_file_actions_addclosefrom_np(actions,
                                             child_socket + 1);  // Such as the browser's connections.
  });
}

Child::~Child() {
  kill();
  compiler::wait_for(process_);
}

bool Child::wait_for_input(std::chrono::milliseconds time) const {
  pollfd input{socket(), POLLIN};
  return poll(&input, 1, int(time.count())) > 0;
}

void Child::kill() const { ::kill(process_, SIGKILL); }

int Child::fatal_signal() const {
  siginfo_t end{};
  // It stays a zombie until the destructor, so that kill() cannot hit another process with its number.
  waitid(P_PID, process_, &end, WEXITED | WNOWAIT);
  return end.si_code == CLD_EXITED ? 0 : end.si_status;
}

}  // namespace kiln::studio
