#include "tests/support/shell.hpp"

#include <sys/wait.h>

#include <cstdlib>

#include "rasterizer/platform/files.hpp"
#include "rasterizer/platform/shell_word.hpp"
#include "tests/support/paths.hpp"

namespace kiln::test {

ShellResult shell(const std::filesystem::path& folder, const std::string& script) {
  const TempDir scratch;
  const std::string setup =
      "cd " + shell_word(folder) + " || exit\nPATH=" + shell_word(binary_dir()) + ":$PATH\n";
  const std::string command = "bash " + shell_word(scratch.write("script", setup + script)) +
                              " </dev/null >" + shell_word(scratch / "out") + " 2>" +
                              shell_word(scratch / "err");
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(scratch / "out"),
          read_file(scratch / "err")};
}

}  // namespace kiln::test
