// What this folder's ways of starting a program have in common. Nothing outside the folder includes it.
#pragma once

#include <spawn.h>

#include <functional>

#include "rasterizer/platform/descriptor.hpp"
#include "rasterizer/platform/process.hpp"

namespace kiln {

// As exec takes them. They point into the words.
std::vector<char*> null_terminated(const Words& words);

// No program inherits an end unless it is connected to it.
struct Pipe {
  Pipe();
  Descriptor read_end, write_end;
};

// Starts a program without a shell, searching PATH. `connect` says which descriptors it gets.
// `settings`, each NAME=VALUE, go over this process's environment. Throws Error.
pid_t spawn(const Words& command, const std::function<void(posix_spawn_file_actions_t*)>& connect,
            const Words& settings = {});

// Returns the exit status as a shell would, or -1 if it cannot be known.
int wait_for(pid_t child);

}  // namespace kiln
