#include "tools/bench/process.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <utility>

#include "rasterizer/core/error.hpp"
#include "tools/bench/timing.hpp"

namespace kiln::bench {

Process::Process(const Command& command) : name_(fmt::format("{}", fmt::join(command, " "))) {
  compiler::Pipe in, out;
  id_ = compiler::start(command, [&](posix_spawn_file_actions_t* actions) {
    posix_spawn_file_actions_adddup2(actions, in.read_end.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(actions, out.write_end.get(), STDOUT_FILENO);
  });
  input_ = fdopen(in.write_end.release(), "w");
  output_ = fdopen(out.read_end.release(), "r");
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
  return compiler::wait_for(std::exchange(id_, 0));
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
