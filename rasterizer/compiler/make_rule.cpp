#include "rasterizer/compiler/make_rule.hpp"

namespace kiln::compiler {

// Make writes a blank in a name as "\ ", # as "\#" and $ as "$$", and continues a line with a backslash.
std::vector<std::filesystem::path> read_prerequisites(std::string_view rule) {
  std::vector<std::filesystem::path> files;
  std::string name;
  for (std::size_t i = rule.find(':') + 1; i <= rule.size(); ++i) {
    const std::string_view next = rule.substr(i, 2);
    if (next == "\\ " || next == "\\#" || next == "$$") {
      name += rule[++i];
    } else if (next.empty() || next == "\\\n" || next[0] == ' ' || next[0] == '\n') {
      if (!name.empty()) files.emplace_back(name);
      name.clear();
    } else {
      name += next[0];
    }
  }
  return files;
}

}  // namespace kiln::compiler
