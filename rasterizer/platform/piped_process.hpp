#pragma once

#include <cstdio>
#include <string>

#include "rasterizer/platform/process.hpp"

namespace kiln {

// A running program whose standard input and output are pipes to this one.
class PipedProcess {
 public:
  explicit PipedProcess(const Words& command);
  ~PipedProcess();
  PipedProcess(const PipedProcess&) = delete;
  PipedProcess& operator=(const PipedProcess&) = delete;

  void write_line(const std::string& line);
  // Throws Error if the program has ended.
  std::string read_line();
  // Reads and drops all further output, and returns the exit status as a shell would.
  int finish();

 private:
  std::string name_;
  int id_ = 0;
  std::FILE* input_ = nullptr;
  std::FILE* output_ = nullptr;
};

}  // namespace kiln
