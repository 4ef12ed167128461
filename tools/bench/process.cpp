#include "tools/bench/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <utility>

#include "rasterizer/core/error.hpp"
#include "tools/bench/timing.hpp"

namespace kiln::bench {

Process::Process(const Command& command) : name_(fmt::format("{}", fmt::join(command, " "))) {
  std::array<int, 2> in{}, out{};
  if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0)
    throw Error("cannot make a pipe");
  std::vector<char*> arguments;
  for (const std::string& argument : command) arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  const int failure = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(in[0]);
  close(out[1]);
  if (failure != 0) {
    close(in[1]);
    close(out[0]);
    throw Error(fmt::format("cannot run {}: {}", command[0], std::strerror(failure)));
  }
  input_ = fdopen(in[1], "w");
  output_ = fdopen(out[0], "r");
}

Process::~Process() {
  if (id_ != 0) finish();
}

void Process::write_line(const std::string& line) {
  std::fputs((line + '\n').c_str(), input_);
  std::fflush(input_);
}

std::string Process::read_line() {
  std::string line;
  for (int c = std::fgetc(output_); c != '\n'; c = std::fgetc(output_)) {
    if (c == EOF) throw Error(fmt::format("this ended early, with status {}: {}", finish(), name_));
    line += static_cast<char>(c);
  }
  return line;
}

int Process::finish() {
  std::fclose(input_);
  std::vector<char> buffer(1 << 20);
  while (std::fread(buffer.data(), 1, buffer.size(), output_) > 0) continue;
  std::fclose(output_);
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

double seconds_to_run(const Command& command, int expected_status) {
  int status = 0;
  const double seconds = seconds_of([&] { status = Process(command).finish(); });
  if (status != expected_status) {
    throw Error(fmt::format("this ended with status {}: {}", status, fmt::join(command, " ")));
  }
  return seconds;
}

}  // namespace kiln::bench
