#include <CLI/CLI.hpp>

#include "rasterizer/core/version.hpp"
#include "rasterizer/platform/failure.hpp"
#include "rasterizer/platform/processors.hpp"
#include "rasterizer/platform/this_program.hpp"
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

}  // namespace
}  // namespace kiln::cli

int main(int argc, char** argv) {
  using namespace kiln::cli;
  kiln::fill_closed_streams();
  kiln::remove_drafts_on_interrupt();
  kiln::survive_failed_writes();
  kiln::tune_allocator();
  try {
    kiln::limit_threads(0);
    const Exit status = run(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) throw kiln::Error("cannot write to standard output");
    return int(status);
  } catch (const std::exception& error) {
    print_error(kiln::cause_of(error));
  }
  return int(Exit::error);
}
