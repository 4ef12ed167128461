// The system's compiler, set up to build shaders for one variant.
#pragma once

#include "rasterizer/compiler/cache.hpp"
#include "rasterizer/core/isa.hpp"
#include "rasterizer/platform/process.hpp"

namespace kiln::compiler {

class Toolchain {
 public:
  // Finds the compiler, which is $CXX or c++, and kiln's headers. Runs nothing.
  // Throws Error, also if the headers are not those that kiln was built with.
  explicit Toolchain(Variant variant);

  // Changes with the compiler, the flags and the text of kiln's headers.
  const std::string& fingerprint() const { return fingerprint_; }
  // Whether the fingerprint covers this file.
  bool is_own(const std::filesystem::path& file) const;

  // Makes a shared library of a shader and the module runtime, and a Make rule listing the files it read.
  // It also fails if the checker finds a mistake.
  // The first call on a machine also precompiles <kiln/effect.hpp> and the runtime, which takes seconds.
  Finished build(const std::filesystem::path& shader, const std::filesystem::path& library,
                 const std::filesystem::path& rule) const;

 private:
  Words command_for(const std::string& family) const;
  std::filesystem::path prepared() const;
  void prepare(const CacheEntry& entry) const;

  std::string variant_;
  Words compiler_;
  std::filesystem::path include_;  // Holds kiln/effect.hpp.
  std::filesystem::path root_;     // Holds rasterizer/.
  std::vector<std::filesystem::path> headers_, runtime_;
  std::string fingerprint_;
};

}  // namespace kiln::compiler
