#include "rasterizer/compiler/toolchain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "rasterizer/checker/facts.hpp"
#include "rasterizer/checker/mistakes.hpp"
#include "rasterizer/core/error.hpp"
#include "rasterizer/core/fingerprint.hpp"
#include "rasterizer/platform/files.hpp"
#include "rasterizer/platform/this_program.hpp"

namespace kiln::compiler {
namespace {

namespace fs = std::filesystem;

struct VariantFlags {
  std::string_view family, variant;
  const char* flags;
};

constexpr VariantFlags variant_flags[] = {
#include "variant_flags.inc"
};

struct RuntimeFile {
  std::string_view path;  // From the top of the source tree.
  std::string_view text;  // When kiln was built.
};

constexpr RuntimeFile runtime_files[] = {
#include "runtime_files.inc"
};

constexpr const char* common_flags =
    "-std=c++20 -O3 -DNDEBUG -fPIC -pipe -Wall -Wno-unused -Wno-sign-compare -Werror=return-type "
    "-fdiagnostics-color=never -fno-elide-type -ftemplate-backtrace-limit=0";
constexpr const char* gnu_flags = "-fmax-errors=20 -fdiagnostics-column-unit=byte -Wno-restrict";
constexpr const char* clang_flags = "-Xclang -fno-pch-timestamp -fmacro-backtrace-limit=0";
// Symbolic binding keeps the runtime's sin and pow from giving way to the C library's.
constexpr const char* link_flags = "-shared -Wl,-Bsymbolic,-z,defs,--as-needed";

Words find_compiler() {
  const char* chosen = std::getenv("CXX");
  Words words = split_words(chosen ? chosen : "");
  if (words.empty()) words = {"c++"};
  if (words.size() > 1 && find_program(chosen)) words = {chosen};
  const std::optional<fs::path> program = find_program(words.front());
  if (!program) {
    throw Error(
        fmt::format("shaders need a C++ compiler, and '{}' was not found; install g++ or clang++, "
                    "or name one in CXX",
                    words.front()));
  }
  words.front() = program->string();
  return words;
}

// Beside an installed program, or else in the source tree. Returns the two folders to include from.
std::pair<fs::path, fs::path> find_headers() {
  std::error_code unknown;
  const fs::path installed = program_path().parent_path().parent_path() / "include";
  const fs::path source = KILN_SOURCE_DIR;
  const auto has_runtime = [&](const fs::path& root) {
    return fs::exists(root / "rasterizer/shading/module.cpp", unknown);
  };
  if (installed.is_absolute() && has_runtime(installed / "kiln")) return {installed, installed / "kiln"};
  if (has_runtime(source)) return {source / "rasterizer/include", source};
  throw Error(fmt::format("shaders need kiln's headers, which are in neither {} nor {}",
                          (installed / "kiln").string(), source.string()));
}

// A shader built from other text could lay out what it shares with kiln differently, and crash or draw
// nonsense.
void refuse_changed(const fs::path& file, std::string_view text_when_built) {
  if (read_file(file) == text_when_built) return;
  throw Error({file.string()},
              "this has changed since kiln was built; rebuild or reinstall kiln to use shaders");
}

// That is no fault of the shader's or the compiler's.
void refuse_full_disk(const Finished& finished) {
  for (const char* cause : {"No space left on device", "Disk quota exceeded"}) {
    if (!finished.succeeded && finished.output.find(cause) != std::string::npos) throw unusable_cache(cause);
  }
}

fs::path object_of(const fs::path& source) { return source.filename().replace_extension(".o"); }

}  // namespace

Toolchain::Toolchain(Variant variant)
    : variant_(std::string(isa_name(variant.isa)) + (variant.traced ? "_traced" : "")),
      compiler_(find_compiler()) {
  std::tie(include_, root_) = find_headers();
  Fingerprint print;
  for (const auto& [path, text] : runtime_files) {
    constexpr std::string_view public_folder = "rasterizer/include/";
    const fs::path file =
        path.starts_with(public_folder) ? include_ / path.substr(public_folder.size()) : root_ / path;
    refuse_changed(file, text);
    print.add(text);
    (file.extension() == ".cpp" ? runtime_ : headers_).push_back(file);
  }

  // Asking the compiler who it is would cost more than the rest of a cached run, so its file stands for it.
  const fs::path program = fs::canonical(compiler_.front());
  print.add(fmt::format("{} {} {}", program.string(), fs::file_size(program),
                        fs::last_write_time(program).time_since_epoch().count()));
  for (const std::string& word : command_for("GNU") + command_for("Clang")) print.add(word);
  print.add(link_flags);
  fingerprint_ = print.text();
}

bool Toolchain::is_own(const fs::path& file) const {
  return std::find(headers_.begin(), headers_.end(), file) != headers_.end() ||
         file.string().starts_with((cache_folder() / "").string());
}

Words Toolchain::command_for(const std::string& family) const {
  Words command =
      compiler_ + split_words(common_flags) + split_words(family == "GNU" ? gnu_flags : clang_flags);
  for (const VariantFlags& row : variant_flags) {
    if (row.family == family && row.variant == variant_) command = command + split_words(row.flags);
  }
  if (*KILN_HIGHWAY_DIR) command = command + Words{"-isystem", KILN_HIGHWAY_DIR};
  return command + Words{"-I", include_, "-I", root_};
}

fs::path Toolchain::prepared() const {
  const CacheEntry entry("runtime-" + fingerprint_);
  // A process may have been killed while it filled the entry, or while it trimmed it.
  const auto has = [&](const fs::path& name) { return fs::exists(entry.folder() / name); };
  const auto has_object = [&](const fs::path& source) { return has(object_of(source)); };
  const bool is_whole = has("family") && has("prefix.hpp") &&
                        (has("prefix.hpp.gch") || has("prefix.hpp.pch")) &&
                        std::all_of(runtime_.begin(), runtime_.end(), has_object);
  if (!is_whole) prepare(entry);
  return entry.folder();
}

void Toolchain::prepare(const CacheEntry& entry) const {
  const bool is_clang = run_program(compiler_ + Words{"--version"}).output.find("clang") != std::string::npos;
  const std::string family = is_clang ? "Clang" : "GNU";
  const Words command = command_for(family);
  const fs::path header = entry.folder() / "prefix.hpp";
  write_file(header, "#include <kiln/effect.hpp>\n");

  const Workshop workshop(entry);
  std::vector<std::future<Finished>> jobs;
  std::vector<fs::path> products;
  const auto make = [&](const fs::path& product, const Words& source) {
    products.push_back(product);
    jobs.push_back(std::async(std::launch::async, run_program,
                              command + source + Words{"-o", workshop.folder() / product}));
  };
  make(is_clang ? "prefix.hpp.pch" : "prefix.hpp.gch", {"-x", "c++-header", header});
  for (const fs::path& source : runtime_) make(object_of(source), {"-c", source});
  for (std::future<Finished>& job : jobs) {
    const Finished finished = job.get();
    if (finished.succeeded) continue;
    refuse_full_disk(finished);
    throw Error(
        fmt::format("{} cannot compile kiln's headers. They need GCC 12, Clang 14 or newer, and Highway "
                    "(libhwy-dev). It said:\n{}",
                    compiler_.front(), finished.output.substr(0, 1500)));
  }
  for (const fs::path& product : products) fs::rename(workshop.folder() / product, entry.folder() / product);
  write_file(entry.folder() / "family", family);
}

Finished Toolchain::build(const fs::path& shader, const fs::path& library, const fs::path& rule) const {
  const fs::path folder = prepared();
  const fs::path object = fs::path(library).replace_extension(".o");
  const fs::path expanded = fs::path(library).replace_extension(".ii");
  const fs::path facts_header = fs::path(library).replace_extension(".hpp");
  const Words command = command_for(read_file(folder / "family"));

  Finished preprocessed =
      run_program(command + Words{"-DKILN_CHECKING", "-E", "-x", "c++", shader, "-o", expanded});
  refuse_full_disk(preprocessed);
  if (!preprocessed.succeeded) return preprocessed;
  const std::string text = read_file(expanded);
  const checker::Outline outline(text);
  checker::Facts facts;
  facts.add(outline);
  write_file(facts_header, facts.header());

  Finished compiled =
      run_program(command + Words{"-include", folder / "prefix.hpp", "-include", facts_header, "-MMD", "-MT",
                                  "shader", "-MF", rule, "-c", "-x", "c++", shader, "-o", object});
  refuse_full_disk(compiled);
  if (!compiled.succeeded) return compiled;
  // The compiler goes first, since the checker could misread code that is not valid C++.
  if (std::string mistakes = checker::find_mistakes(outline); !mistakes.empty())
    return {.succeeded = false, .output = std::move(mistakes)};

  Words link = compiler_ + split_words(link_flags) + Words{"-o", library, object};
  for (const fs::path& source : runtime_) link.push_back(folder / object_of(source));
  const Finished linked = run_program(link);
  refuse_full_disk(linked);
  return linked.succeeded ? compiled : linked;
}

}  // namespace kiln::compiler
