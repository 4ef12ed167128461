#pragma once

#include <sys/types.h>

#include <cstdio>
#include <string>

#include "rasterizer/platform/process.hpp"

namespace kiln::bench {

// A program and its arguments. No shell reads them.
using Command = compiler::Words;
using compiler::operator+;

// A running program whose standard input and output are pipes to this one.
class Process {
 public:
  explicit Process(const Command& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void write_line(const std::string& line);
  // Throws Error if the program has ended.
  std::string read_line();
  // Reads and drops all further output, and returns the exit status as a shell would.
  int finish();

 private:
  std::string name_;
  pid_t id_ = 0;
  std::FILE* input_ = nullptr;
  std::FILE* output_ = nullptr;
};

// From the start of a program to its end. Throws Error if it ends with another status.
double seconds_to_run(const Command& command, int expected_status = 0);

}  // namespace kiln::bench
