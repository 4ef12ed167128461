#include "rasterizer/platform/desktop.hpp"
#include "rasterizer/platform/process.hpp"
#include "rasterizer/platform/this_program.hpp"
#include "tools/cli/scene_options.hpp"
#include "tools/studio/channel.hpp"
#include "tools/studio/worker/worker.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

// The same command line runs twice: once to become the server, and under that, as its worker.
class StudioCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.examples =
        "Examples:\n  kiln studio scenes/ripple.toml\n  kiln studio mine.cpp\n  kiln studio fox.glb --effect "
        "gradient_lambert";
    arguments.positional("INPUT", input_, "A scene, a model or a shader");
    arguments.handle(
        "--port", "N",
        [this](const std::string& text) { port_ = std::to_string(parse_in_range(text, 0, 65535)); },
        "On 127.0.0.1; by default 5456 if it is free. 0 is any free one");
    arguments.flag("--no-open", no_open_, "Only print the address");
    arguments.handle(
        "--timeout", "SECONDS",
        [this](const std::string& text) { timeout_ = parse_in_range(text, 1, 86400); },
        "Stop a frame that takes longer; 10 by default");
    scene_.declare(arguments);
  }

  Exit run() override {
    if (!std::getenv(studio::worker_variable)) become_server();
    studio::run_worker(input_, scene_, timeout_);
    return Exit::success;
  }

 private:
  [[noreturn]] void become_server() const {
    const fs::path self = program_path();
    const bool opens = has_desktop() && !no_open_ && is_terminal(stdout);
    Words words{self.parent_path() / "kiln-studio", port_, opens ? "open" : "print"};

    std::vector<fs::path> files{input_};
    files.insert(files.end(), scene_.shaders.begin(), scene_.shaders.end());
    for (const fs::path& file : files) {
      // A fault inside a file is shown on the page, but a mistyped name is better told here.
      std::error_code missing;
      if (!fs::is_regular_file(file, missing))
        throw Error({file}, missing ? missing.message() : "this is not a file");
      words.push_back(file);
    }

    become_program(words + Words{"--", self} + program_arguments());
  }

  fs::path input_;
  SceneOptions scene_;
  std::string port_ = "auto";
  bool no_open_ = false;
  int timeout_ = 10;
};

const Registered<StudioCommand> registered(
    "studio", "Show a scene live in the browser, with controls and explanations");

}  // namespace
}  // namespace kiln::cli
