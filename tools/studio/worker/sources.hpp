#pragma once

#include <filesystem>
#include <map>

#include "rasterizer/inspect/explanation.hpp"

namespace kiln::studio {

// The code that the page may be shown: the built-in effects, and the user's shaders as they were compiled.
class Sources {
 public:
  using Texts = std::map<std::string, std::string>;  // By the file's name.

  // Takes the C++ files among those that were loaded.
  explicit Sources(const std::vector<std::filesystem::path>& files);

  // Those that the explanation mentions.
  Texts of(const Explanation& explanation) const;

 private:
  std::map<std::filesystem::path, std::string> shaders_;
};

}  // namespace kiln::studio
