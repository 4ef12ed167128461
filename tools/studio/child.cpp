#include "tools/studio/child.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "rasterizer/core/error.hpp"
#include "tools/studio/channel.hpp"

namespace kiln::studio {

std::vector<char*> argument_pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

Child::Child(std::vector<std::string> command) {
  const auto cannot_start = [&](int cause) { return Error({command.front()}, std::strerror(cause)); };
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) throw cannot_start(errno);
  constexpr int frame_bytes = 4 << 20;
  setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &frame_bytes, sizeof frame_bytes);

  const std::vector<char*> words = argument_pointers(command);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], child_socket);
  posix_spawn_file_actions_addclosefrom_np(&files, child_socket + 1);  // Such as the browser's connections.
  const int failure = posix_spawnp(&process_, words[0], &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  socket_ = ends[0];
  if (!failure) return;
  close(socket_);
  throw cannot_start(failure);
}

Child::~Child() {
  kill();
  waitpid(process_, nullptr, 0);
  close(socket_);
}

bool Child::wait_for_input(std::chrono::milliseconds time) const {
  pollfd input{socket_, POLLIN};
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
