// A user's effects, compiled with the system's C++ compiler and loaded into this process.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "rasterizer/pipeline/effect.hpp"

namespace kiln {

// By its extension: .cpp, .cc or .cxx.
bool is_shader_file(const std::filesystem::path& path);

// Copies share the loaded code, which stays until the last copy and the last of its Effects are gone.
// To follow an edit, make a new ShaderFile.
class ShaderFile {
 public:
  // Compiles `first`, or takes it from the cache. Other variants wait until a renderer asks for them.
  // Throws Error; for a fault in the shader, each message starts with "file:line:column: ".
  explicit ShaderFile(const std::filesystem::path& path, Variant first = {supported_isas().front()});

  // Effects of the same names are replaced.
  void add_to(EffectLibrary& library) const;
  // In the order of the file. There is at least one.
  std::vector<std::string> effect_names() const;

  // The shader, then the files of the user's that it includes.
  const std::vector<std::filesystem::path>& files() const;
  // The compiler's, about those files. None when the shader came from the cache.
  const std::vector<std::string>& warnings() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace kiln
