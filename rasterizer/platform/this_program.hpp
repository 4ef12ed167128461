// The running program. Whatever here changes it is for a program's own main(), and not for a library.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

namespace kiln {

std::filesystem::path program_path();
// What followed its name on the command line.
std::vector<std::string> program_arguments();
bool is_terminal(std::FILE* stream);

struct MemoryUse {
  long own_kilobytes = 0;   // Now, without the files that are mapped.
  long peak_kilobytes = 0;  // With them.
};
MemoryUse memory_use();
// As by `ulimit -d` or `ulimit -v`.
bool is_memory_capped();

// Or the first file to be opened would take a closed stream's number, and messages would be written into it.
void fill_closed_streams();
// A closed pipe or a limit on file size then fails a write, and no longer ends the program.
void survive_failed_writes();
// Ctrl-C, SIGTERM and SIGHUP then remove the drafts of unfinished files before they end the program.
void remove_drafts_on_interrupt();
// Keeps a frame's buffers for the next frame, or the kernel clears fresh ones each time. Under a cap it gives
// them back instead, since what one thread keeps is of no use to another.
void tune_allocator();
void leave_no_core_file();
// Ends the program after that time, unless it is called again first. 0 is never.
void set_deadline(int seconds);
void set_environment(const char* name, const std::string& value);

}  // namespace kiln
