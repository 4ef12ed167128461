#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "rasterizer/core/version.hpp"
#include "rasterizer/platform/draft_name.hpp"
#include "tools/cli/command.hpp"

namespace kiln::cli {
namespace {

constexpr const char* examples = R"(Examples:
  kiln render scenes/ripple.toml -o ripple.png
  kiln render fox.glb --effect gradient_lambert
  kiln effects ripple
  kiln render --help)";

void add_argument(CLI::App& app, const Arguments::Argument& argument) {
  if (argument.names.starts_with('-') && argument.value_name.empty()) {
    app.add_flag_callback(
           argument.names, [argument] { argument.handler(""); }, argument.help)
        ->group(argument.group);
    return;
  }
  const CLI::callback_t callback = [argument](const CLI::results_t& values) {
    for (const std::string& value : values) {
      try {
        argument.handler(value);
      } catch (const Error& error) {
        throw Error(argument.long_name() + " " + value + ": " + error.what());
      }
    }
    return true;
  };
  CLI::Option* option = app.add_option(argument.names, callback, argument.help);
  option->type_name(argument.value_name)->required(argument.need == Arguments::Need::required);
  option->multi_option_policy(argument.repeats ? CLI::MultiOptionPolicy::TakeAll
                                               : CLI::MultiOptionPolicy::TakeLast);
  if (!option->get_positional()) option->group(argument.group);
  if (option->get_positional() && argument.repeats) option->expected(1, -1)->allow_extra_args();
}

Exit run(int argc, char** argv) {
  CLI::App app("Renders scenes and models on the CPU, with the same pixels on every machine.", "kiln");
  app.set_version_flag("--version", std::string("kiln ") + version + " (pixel revision " +
                                        std::to_string(pixel_revision) + ")");
  app.require_subcommand(0, 1);
  std::sort(commands().begin(), commands().end(),
            [](const auto& a, const auto& b) { return a.name < b.name; });
  for (const CommandEntry& entry : commands()) {
    Arguments arguments;
    entry.command->declare(arguments);
    CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary);
    if (!arguments.examples.empty()) subcommand->footer(arguments.examples);
    for (const Arguments::Argument& argument : arguments.all) add_argument(*subcommand, argument);
  }
  app.footer(examples);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::success;
  } catch (const CLI::ParseError& error) {
    const std::string command =
        app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ";
    throw Error(std::string(error.what()) + "\nSee 'kiln " + command + "--help'.");
  }
  for (const CommandEntry& entry : commands()) {
    if (app.got_subcommand(entry.name)) return entry.command->run();
  }
  std::cerr << app.help();
  return Exit::error;
}

// Or the first file to be opened would take a closed stream's number, and messages would be written into it.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Results that go nowhere are still an error.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace
}  // namespace kiln::cli

int main(int argc, char** argv) {
  using namespace kiln::cli;
  fill_closed_streams();
  kiln::remove_drafts_on_interrupt();
  // A closed pipe or a file-size limit then fails a write, which is reported like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Keep a frame's buffers for the next frame, or the kernel clears fresh ones each time.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  try {
    const Exit status = run(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) throw kiln::Error("cannot write to standard output");
    return int(status);
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return int(Exit::error);
}
