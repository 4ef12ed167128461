#include "rasterizer/platform/process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <iterator>
#include <sstream>

#include "rasterizer/core/error.hpp"
#include "rasterizer/platform/spawn.hpp"

namespace kiln {
namespace {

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

void become_program(const Words& command) {
  execv(command.front().c_str(), null_terminated(command).data());
  throw Error({command.front()}, std::string("cannot run it: ") + std::strerror(errno));
}

Finished run_program(const Words& command) {
  Pipe output;
  const auto connect = [&](posix_spawn_file_actions_t* actions) {
    posix_spawn_file_actions_adddup2(actions, output.write_end.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(actions, output.write_end.get(), STDERR_FILENO);
    posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  };
  const pid_t child = spawn(command, connect, {"LC_ALL=C"});
  output.write_end.reset();
  std::string text = read_to_end(output.read_end.get());
  return {wait_for(child) == 0, std::move(text)};
}

}  // namespace kiln
