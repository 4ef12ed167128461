#include "rasterizer/compiler/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <iterator>
#include <sstream>

#include "rasterizer/core/error.hpp"

namespace kiln::compiler {
namespace {

std::vector<char*> null_terminated(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

Words environment_in_c_locale() {
  Words variables{"LC_ALL=C"};
  for (char** variable = environ; *variable; ++variable) {
    if (!std::string_view(*variable).starts_with("LC_ALL=")) variables.emplace_back(*variable);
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

Finished run(const Words& command) {
  const auto cannot_run = [&](int cause) {
    return Error(fmt::format("cannot run {}: {}", command.front(), std::strerror(cause)));
  };
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw cannot_run(errno);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

  Words arguments = command, environment = environment_in_c_locale();
  pid_t child = 0;
  const int failure = posix_spawn(&child, command.front().c_str(), &actions, nullptr,
                                  null_terminated(arguments).data(), null_terminated(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  Finished finished{.output = read_to_end(ends[0])};
  close(ends[0]);
  if (failure) throw cannot_run(failure);

  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  finished.succeeded = status == 0;
  return finished;
}

}  // namespace kiln::compiler
