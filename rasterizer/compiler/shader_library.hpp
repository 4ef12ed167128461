// One variant of a shader as a loaded shared library: from the cache, or else compiled into it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "rasterizer/core/effect_code.hpp"
#include "rasterizer/core/isa.hpp"
#include "rasterizer/platform/shared_library.hpp"

namespace kiln::compiler {

struct ShaderLibrary {
  std::optional<SharedLibrary> handle;
  const EffectCode* effects = nullptr;       // The last in the file comes first.
  std::vector<std::filesystem::path> files;  // The shader, then what it includes of the author's.
  std::string version;                       // Of those files, as they were compiled.
  std::vector<std::string> warnings;         // None if it came from the cache.
};

// `shader` is an absolute path. Throws Error.
ShaderLibrary load_shader(const std::filesystem::path& shader, Variant variant);

// A fingerprint of the files' present contents.
std::string version_of(const std::vector<std::filesystem::path>& files);

}  // namespace kiln::compiler
