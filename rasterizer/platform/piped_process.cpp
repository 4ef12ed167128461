#include "rasterizer/platform/piped_process.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <utility>

#include "rasterizer/core/error.hpp"
#include "rasterizer/platform/spawn.hpp"

namespace kiln {

PipedProcess::PipedProcess(const Words& command) : name_(fmt::format("{}", fmt::join(command, " "))) {
  Pipe in, out;
  id_ = spawn(command, [&](posix_spawn_file_actions_t* actions) {
    posix_spawn_file_actions_adddup2(actions, in.read_end.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(actions, out.write_end.get(), STDOUT_FILENO);
  });
  input_ = fdopen(in.write_end.release(), "w");
  output_ = fdopen(out.read_end.release(), "r");
}

PipedProcess::~PipedProcess() {
  if (id_ != 0) finish();
}

void PipedProcess::write_line(const std::string& line) {
  std::fputs((line + '\n').c_str(), input_);
  std::fflush(input_);
}

std::string PipedProcess::read_line() {
  std::string line;
  for (int c = std::fgetc(output_); c != '\n'; c = std::fgetc(output_)) {
    if (c == EOF) throw Error(fmt::format("this ended early, with status {}: {}", finish(), name_));
    line += static_cast<char>(c);
  }
  return line;
}

int PipedProcess::finish() {
  std::fclose(input_);
  std::vector<char> buffer(1 << 20);
  while (std::fread(buffer.data(), 1, buffer.size(), output_) > 0) continue;
  std::fclose(output_);
  return wait_for(std::exchange(id_, 0));
}

}  // namespace kiln
