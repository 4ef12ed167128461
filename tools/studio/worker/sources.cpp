#include "tools/studio/worker/sources.hpp"

#include <set>

#include "rasterizer/compiler/shader_file.hpp"
#include "rasterizer/platform/files.hpp"
#include "tools/studio/embedded.hpp"

namespace kiln::studio {

namespace fs = std::filesystem;

Sources::Sources(const std::vector<fs::path>& files) {
  const std::set<fs::path> headers{".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".glsl"};
  for (const fs::path& file : files) {
    if (is_shader_file(file) || headers.contains(file.extension()))
      shaders_[fs::weakly_canonical(file)] = read_file(file);
  }
}

Sources::Texts Sources::of(const Explanation& explanation) const {
  std::set<std::string> names;
  const auto add_files_of = [&](const std::vector<ExplainedFragment>& fragments) {
    for (const ExplainedFragment& fragment : fragments) {
      names.insert(fragment.source_file);
      for (const TracedValue& value : fragment.values) names.insert(value.file);
    }
  };
  add_files_of(explanation.fragments);
  for (const ExplainedPass& pass : explanation.passes) add_files_of(pass.fragments);
  Texts texts;
  for (const std::string& name : names) {
    std::error_code missing;
    if (const auto shader = shaders_.find(fs::weakly_canonical(name, missing)); shader != shaders_.end()) {
      texts[name] = shader->second;
    } else if (const EmbeddedFile* built_in = find_embedded(effect_sources(), "/" + name)) {
      texts[name] = built_in->text;
    }
  }
  return texts;
}

}  // namespace kiln::studio
