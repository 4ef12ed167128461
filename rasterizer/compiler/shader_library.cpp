// A shader's cache entry holds the list of files that it read, and a library named after their contents.
#include "rasterizer/compiler/shader_library.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/compiler/cache.hpp"
#include "rasterizer/compiler/diagnostics.hpp"
#include "rasterizer/compiler/hints.hpp"
#include "rasterizer/compiler/make_rule.hpp"
#include "rasterizer/compiler/toolchain.hpp"
#include "rasterizer/core/error.hpp"
#include "rasterizer/core/fingerprint.hpp"
#include "rasterizer/platform/files.hpp"
#include "rasterizer/platform/shown_path.hpp"

namespace kiln::compiler {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_messages = 3;
constexpr int most_attempts = 3;

std::string read_shader(const fs::path& shader) {
  const Place place{shown_path(shader)};
  std::error_code unknown;
  if (fs::is_other(shader, unknown)) throw Error(place, "a shader must be an ordinary file");
  std::string text = read_file(place.file, limits::shader_file_bytes);
  if (text.find('\0') != std::string::npos) {
    throw Error(place, "this is UTF-16, or not text at all; save it as UTF-8");
  }
  return text;
}

class Build {
 public:
  Build(const fs::path& shader, Variant variant)
      : shader_(shader),
        text_(read_shader(shader)),
        toolchain_(variant),
        entry_("shader-" +
               Fingerprint().add(toolchain_.fingerprint()).add(shader.string()).add(text_).text()) {}

  bool load_cached(ShaderLibrary& library) const {
    if (!fs::exists(rule())) return false;
    list_files(library);
    try {
      open(library);
    } catch (const Error&) {
      return false;
    }
    return true;
  }

  // Returns false if a file was saved meanwhile, since the compiler may have read either version.
  bool compile(ShaderLibrary& library) const {
    const Workshop workshop(entry_);
    const fs::path draft = workshop.folder() / "shader.so", draft_rule = workshop.folder() / "shader.d";
    const auto start = fs::file_time_type::clock::now();
    const Finished finished = toolchain_.build(shader_, draft, draft_rule);
    const std::vector<Diagnostic> diagnostics =
        read_diagnostics(finished.output, [&](const fs::path& file) { return is_authors(file); });
    trim_cache();
    if (!finished.succeeded) fail(diagnostics, finished.output);

    fs::rename(draft_rule, rule());
    list_files(library);
    const auto was_saved = [&](const fs::path& file) { return was_saved_since(file, start); };
    if (read_shader(shader_) != text_ ||
        std::any_of(library.files.begin() + 1, library.files.end(), was_saved))
      return false;
    fs::rename(draft, library_file(library));
    open(library);
    for (const Diagnostic& warning : diagnostics) {
      if (library.warnings.size() < most_messages) library.warnings.push_back(warning.text());
    }
    return true;
  }

 private:
  fs::path rule() const { return entry_.folder() / "files.d"; }
  fs::path library_file(const ShaderLibrary& library) const {
    return entry_.folder() / (library.version + ".so");
  }

  bool is_authors(const fs::path& file) const {
    constexpr const char* system_folders[] = {"/usr/include/", "/usr/lib/", "/lib/gcc/", "/include/c++/",
                                              "/hwy/"};
    const auto holds_it = [&](const char* folder) { return file.string().find(folder) != std::string::npos; };
    const bool is_system = std::any_of(std::begin(system_folders), std::end(system_folders), holds_it);
    return file == shader_ || (!is_system && !toolchain_.is_own(file));
  }

  void list_files(ShaderLibrary& library) const {
    library.files = {shader_};
    for (const fs::path& file : read_prerequisites(read_file(rule()))) {
      if (file != shader_ && !toolchain_.is_own(file)) library.files.push_back(file);
    }
    library.version = version_of(library.files);
  }

  void open(ShaderLibrary& library) const try {
    library.handle.emplace(library_file(library), SharedLibrary::Binding::at_once);
    const auto contents = library.handle->find<const void*()>("kiln_module_contents");
    if (!contents) throw Error("it is not a module of kiln's");
    library.effects = static_cast<const EffectCode*>(contents());
  } catch (const Error& error) {
    throw Error({shown_path(shader_)}, fmt::format("cannot load it: {}", error.what()));
  }

  [[noreturn]] void fail(const std::vector<Diagnostic>& diagnostics, const std::string& output) const {
    std::string message;
    std::size_t errors = 0;
    for (const Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.is_error && ++errors <= most_messages) message += diagnostic.text() + "\n";
    }
    if (errors > most_messages) message += "There are more errors after these.\n";
    if (errors == 0) message = fmt::format("{}: {}\n", shown_path(shader_), unplaced_failure(output));
    const fs::path log = entry_.folder() / "compiler.log";
    write_file(log, output);
    throw Error(message + "The compiler's full output is in " + log.string());
  }

  static std::string unplaced_failure(const std::string& output) {
    const std::string_view undefined = "undefined reference to `";
    const std::size_t at = output.find(undefined);
    if (at == std::string::npos) return "it does not compile:\n" + with_shader_names(output);
    const std::size_t name = at + undefined.size();
    return with_shader_names(output.substr(name, output.find("'\n", name) - name)) +
           " is used, but never defined";
  }

  const fs::path shader_;
  const std::string text_;
  const Toolchain toolchain_;
  const CacheEntry entry_;
};

}  // namespace

ShaderLibrary load_shader(const fs::path& shader, Variant variant) {
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    const Build build(shader, variant);
    ShaderLibrary library;
    if (build.load_cached(library) || build.compile(library)) return library;
  }
  throw Error({shown_path(shader)}, "it keeps changing while it is compiled");
}

std::string version_of(const std::vector<fs::path>& files) {
  Fingerprint print;
  for (const fs::path& file : files) print.add(file.string()).add_file(file);
  return print.text();
}

}  // namespace kiln::compiler
