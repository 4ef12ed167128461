// Starting other programs.
#pragma once

#include <spawn.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rasterizer/platform/descriptor.hpp"

namespace kiln::compiler {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// The parts of a text between blanks.
Words split_words(const std::string& text);

// The file that a command's name stands for, searching PATH as a shell does.
std::optional<std::filesystem::path> find_program(const std::string& name);

// As exec takes them. They point into the words.
std::vector<char*> null_terminated(const Words& words);

// No program inherits an end unless it is connected to it.
struct Pipe {
  Pipe();
  Descriptor read_end, write_end;
};

// Starts a program without a shell, searching PATH. `connect` says which descriptors it gets.
// `settings`, each NAME=VALUE, go over this process's environment. Throws Error.
pid_t start(const Words& command, const std::function<void(posix_spawn_file_actions_t*)>& connect,
            const Words& settings = {});

// Returns the exit status as a shell would, or -1 if it cannot be known.
int wait_for(pid_t child);

struct Finished {
  bool succeeded = false;
  std::string output;  // Both streams.
};

// Runs a program to its end, in the C locale so that its messages can be read. Throws Error if it cannot
// start.
Finished run(const Words& command);

}  // namespace kiln::compiler
