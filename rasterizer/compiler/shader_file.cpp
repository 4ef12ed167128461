#include "rasterizer/compiler/shader_file.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "rasterizer/compiler/shader_library.hpp"
#include "rasterizer/core/error.hpp"
#include "rasterizer/core/text.hpp"
#include "rasterizer/platform/shown_path.hpp"

namespace kiln {

using compiler::ShaderLibrary;

bool is_shader_file(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

struct ShaderFile::State {
  State(const std::filesystem::path& path, Variant variant)
      : first_variant(variant), first(compiler::load_shader(std::filesystem::absolute(path), variant)) {
    libraries[{variant.isa, variant.traced}] = first;
  }

  const EffectCode* effects(Variant variant) {
    const std::lock_guard lock(mutex);
    ShaderLibrary& library = libraries[{variant.isa, variant.traced}];
    if (library.handle) return library.effects;
    ShaderLibrary loaded = compiler::load_shader(first.files.front(), variant);
    // Materials were laid out for the first version's parameters.
    if (loaded.version != first.version && compiler::version_of(first.files) != first.version) {
      throw Error({shown_path(first.files.front())}, "it has changed since the scene was loaded");
    }
    library = std::move(loaded);
    return library.effects;
  }

  const Variant first_variant;
  const ShaderLibrary first;
  std::mutex mutex;
  std::map<std::pair<Isa, bool>, ShaderLibrary> libraries;
};

ShaderFile::ShaderFile(const std::filesystem::path& path, Variant first) {
  if (!is_shader_file(path)) throw Error({path.string()}, "a shader is a C++ file, whose name ends in .cpp");
  state_ = std::make_shared<State>(path, first);
  const std::vector<std::string> names = effect_names();
  if (names.empty()) {
    throw Error(
        {path.string()},
        "it has no effect. End it with a line like  KILN_EFFECT(MyStruct, \"name\", \"What it draws\");");
  }
  for (const std::string& name : names) {
    if (std::count(names.begin(), names.end(), name) > 1)
      throw Error({path.string()}, "two effects are named '" + name + "'");
  }
}

void ShaderFile::add_to(EffectLibrary& library) const {
  library.add([state = state_](Variant variant) { return state->effects(variant); }, state_->first_variant);
}

std::vector<std::string> ShaderFile::effect_names() const {
  std::vector<std::string> names;
  for (const EffectCode* code = state_->first.effects; code; code = code->next)
    names.insert(names.begin(), code->name);
  return names;
}

const std::vector<std::filesystem::path>& ShaderFile::files() const { return state_->first.files; }

const std::vector<std::string>& ShaderFile::warnings() const { return state_->first.warnings; }

}  // namespace kiln
