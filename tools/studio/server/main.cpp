// kiln-studio PORT|auto open|print FILE... -- WORKER_COMMAND...
// `kiln studio` checks the user's options, and then becomes this program.
#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/core/error.hpp"
#include "rasterizer/platform/desktop.hpp"
#include "tools/studio/server/site.hpp"

using namespace kiln::studio;

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto divider = std::find(words.begin(), words.end(), "--");
  if (divider - words.begin() < 3 || words.end() - divider < 2)
    throw kiln::Error("start this with 'kiln studio INPUT'");

  std::vector<std::string> worker{"env", std::string(worker_variable) + "=1"};
  worker.insert(worker.end(), divider + 1, words.end());
  Supervisor supervisor(worker, {words.begin() + 2, divider});
  const auto port = words[0] == "auto" ? std::nullopt : std::optional(std::stoi(words[0]));
  serve(supervisor, port, [&](const std::string& address) {
    fmt::print("{}\n", address);
    std::fflush(stdout);
    fmt::print(stderr, "The studio is at that address. Ctrl-C stops it.\n");
    if (words[1] == "open") kiln::open_in_browser(address);
  });
} catch (const std::exception& error) {
  fmt::print(stderr, "kiln: error: {}\n", error.what());
  return 2;
}
