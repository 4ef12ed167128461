#include "rasterizer/platform/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <iterator>
#include <sstream>

#include "rasterizer/core/error.hpp"

namespace kiln::compiler {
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

std::string read_to_end(int descriptor) {
  std::string text;
  char buffer[4096];
  while (true) {
    const ssize_t count = read(descriptor, buffer, sizeof buffer);
    if (count > 0) {
      text.append(buffer, count);
    } else if (count == 0 || errno != EINTR) {
      return text;
    }
  }
}

}  // namespace

Words split_words(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const auto is_program = [](const std::filesystem::path& file) {
    return access(file.c_str(), X_OK) == 0 && !std::filesystem::is_directory(file);
  };
  if (name.find('/') != std::string::npos) return is_program(name) ? std::optional(name) : std::nullopt;
  const char* path = std::getenv("PATH");
  std::istringstream folders(path ? path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const std::filesystem::path file = std::filesystem::path(folder) / name;
    if (!folder.empty() && is_program(file)) return file;
  }
  return std::nullopt;
}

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

pid_t start(const Words& command, const std::function<void(posix_spawn_file_actions_t*)>& connect,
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

Finished run(const Words& command) {
  Pipe output;
  const auto connect = [&](posix_spawn_file_actions_t* actions) {
    posix_spawn_file_actions_adddup2(actions, output.write_end.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(actions, output.write_end.get(), STDERR_FILENO);
    posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  };
  const pid_t child = start(command, connect, {"LC_ALL=C"});
  output.write_end.reset();
  std::string text = read_to_end(output.read_end.get());
  return {wait_for(child) == 0, std::move(text)};
}

}  // namespace kiln::compiler
