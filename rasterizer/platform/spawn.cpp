#include "rasterizer/platform/spawn.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "rasterizer/core/error.hpp"

namespace kiln {
namespace {

Words environment_with(const Words& settings) {
  Words variables = settings;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view variable = *entry, name = variable.substr(0, variable.find('=') + 1);
    const auto replaces_it = [&](const std::string& setting) { return setting.starts_with(name); };
    if (std::none_of(settings.begin(), settings.end(), replaces_it)) variables.emplace_back(variable);
  }
  return variables;
}

}  // namespace

std::vector<char*> null_terminated(const Words& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

Pipe::Pipe() {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw Error(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
  read_end.reset(ends[0]);
  write_end.reset(ends[1]);
}

pid_t spawn(const Words& command, const std::function<void(posix_spawn_file_actions_t*)>& connect,
            const Words& settings) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  connect(&actions);
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, command.front().c_str(), &actions, nullptr, null_terminated(command).data(),
                   null_terminated(environment_with(settings)).data());
  posix_spawn_file_actions_destroy(&actions);
  if (failure) throw Error(fmt::format("cannot run {}: {}", command.front(), std::strerror(failure)));
  return child;
}

int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return -1;
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace kiln
