#include "rasterizer/platform/this_program.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <limits>
#include <sstream>

#include "rasterizer/platform/files.hpp"

namespace kiln {
namespace {

// A signal handler may do almost nothing, so it wakes a thread that does the work.
sem_t interrupted;
std::atomic<int> interrupting_signal;

void wake_tidier(int signal) {
  interrupting_signal = signal;
  sem_post(&interrupted);
}

void* tidy_and_end(void* /*unused*/) {
  while (sem_wait(&interrupted) != 0) continue;
  abandon_drafts();
  const int signal = interrupting_signal;
  std::signal(signal, SIG_DFL);
  raise(signal);
  _exit(128 + signal);  // A container's first process cannot be ended by its own signal.
}

}  // namespace

std::filesystem::path program_path() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::vector<std::string> program_arguments() {
  std::istringstream command_line(read_file("/proc/self/cmdline"));
  command_line.ignore(std::numeric_limits<std::streamsize>::max(), '\0');
  std::vector<std::string> words;
  for (std::string word; std::getline(command_line, word, '\0');) words.push_back(word);
  return words;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

MemoryUse memory_use() {
  const std::string status = read_file("/proc/self/status");
  const auto number = [&](const std::string& key) {
    return std::stol(status.substr(status.find(key) + key.size()));
  };
  return {number("RssAnon:"), number("VmHWM:")};
}

bool is_memory_capped() {
  rlimit data{}, addresses{};
  getrlimit(RLIMIT_DATA, &data);
  getrlimit(RLIMIT_AS, &addresses);
  return data.rlim_cur != RLIM_INFINITY || addresses.rlim_cur != RLIM_INFINITY;
}

void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Results that go nowhere are still an error.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void remove_drafts_on_interrupt() {
  sem_init(&interrupted, 0, 0);
  pthread_attr_t small_stack;  // The usual 8 MB would count against a cap on memory.
  pthread_attr_init(&small_stack);
  pthread_attr_setstacksize(&small_stack, 1 << 20);
  pthread_t tidier{};
  const bool has_started = pthread_create(&tidier, &small_stack, tidy_and_end, nullptr) == 0;
  pthread_attr_destroy(&small_stack);
  if (!has_started) return;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, wake_tidier) == SIG_IGN) std::signal(signal, SIG_IGN);  // As by nohup.
  }
}

void tune_allocator() {
  const bool is_capped = is_memory_capped();
  mallopt(M_MMAP_THRESHOLD, is_capped ? 256 << 10 : 32 << 20);
  mallopt(M_TRIM_THRESHOLD, is_capped ? 1 << 20 : 128 << 20);
}

void leave_no_core_file() {
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
}

void set_deadline(int seconds) {
  std::signal(SIGALRM, SIG_DFL);
  alarm(seconds);
}

void set_environment(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

}  // namespace kiln
