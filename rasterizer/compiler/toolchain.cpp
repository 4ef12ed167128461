#include "rasterizer/compiler/toolchain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "rasterizer/compiler/cache.hpp"
#include "rasterizer/core/error.hpp"
#include "rasterizer/core/files.hpp"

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
  const fs::path installed =
      fs::read_symlink("/proc/self/exe", unknown).parent_path().parent_path() / "include";
  const fs::path source = KILN_SOURCE_DIR;
  const auto has_runtime = [&](const fs::path& root) {
    return fs::exists(root / "rasterizer/shading/module.cpp", unknown);
  };
  if (installed.is_absolute() && has_runtime(installed / "kiln")) return {installed, installed / "kiln"};
  if (has_runtime(source)) return {source / "rasterizer/include", source};
  throw Error(fmt::format("shaders need kiln's headers, which are in neither {} nor {}",
                          (installed / "kiln").string(), source.string()));
}

void add_files(const fs::path& folder, const char* extension, std::vector<fs::path>& files) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == extension && !entry.path().filename().string().starts_with('.'))
      files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
}

fs::path object_of(const fs::path& source, const fs::path& folder) {
  return folder / source.filename().replace_extension(".o");
}

}  // namespace

Toolchain::Toolchain(Variant variant)
    : variant_(std::string(isa_name(variant.isa)) + (variant.traced ? "_traced" : "")),
      compiler_(find_compiler()) {
  std::tie(include_, root_) = find_headers();
  headers_ = {include_ / "kiln/effect.hpp"};
  for (const char* folder : {"core", "simd", "shading"})
    add_files(root_ / "rasterizer" / folder, ".hpp", headers_);
  runtime_ = {root_ / "rasterizer/core/math.cpp"};
  add_files(root_ / "rasterizer/shading", ".cpp", runtime_);

  // Asking the compiler who it is would cost more than the rest of a cached run, so its file stands for it.
  const fs::path program = fs::canonical(compiler_.front());
  Fingerprint print;
  print.add(fmt::format("{} {} {}", program.string(), fs::file_size(program),
                        fs::last_write_time(program).time_since_epoch().count()));
  for (const std::string& word : command_for("GNU") + command_for("Clang")) print.add(word);
  print.add(link_flags);
  for (const auto* files : {&headers_, &runtime_}) {
    for (const fs::path& file : *files) print.add(read_file(file));
  }
  fingerprint_ = print.text();
}

bool Toolchain::is_own(const fs::path& file) const {
  return std::binary_search(headers_.begin(), headers_.end(), file) ||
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
  if (!fs::exists(entry.folder() / "family")) prepare(entry.folder());
  return entry.folder();
}

// Ends by writing the file "family", which says that the rest is whole.
void Toolchain::prepare(const fs::path& folder) const {
  const bool is_clang = run(compiler_ + Words{"--version"}).output.find("clang") != std::string::npos;
  const std::string family = is_clang ? "Clang" : "GNU";
  const Words command = command_for(family);
  const fs::path header = folder / "prefix.hpp";
  write_file(header, "#include <kiln/effect.hpp>\n");

  std::vector<std::future<Finished>> jobs;
  const auto start = [&](const Words& job) {
    jobs.push_back(std::async(std::launch::async, run, command + job));
  };
  start({"-x", "c++-header", header, "-o", header.string() + (is_clang ? ".pch" : ".gch")});
  for (const fs::path& source : runtime_) start({"-c", source, "-o", object_of(source, folder)});
  for (std::future<Finished>& job : jobs) {
    const Finished finished = job.get();
    if (finished.succeeded) continue;
    throw Error(
        fmt::format("{} cannot compile kiln's headers. They need GCC 12, Clang 14 or newer, and Highway "
                    "(libhwy-dev). It said:\n{}",
                    compiler_.front(), finished.output.substr(0, 1500)));
  }
  write_file(folder / "family", family);
}

Finished Toolchain::build(const fs::path& shader, const fs::path& library, const fs::path& rule) const {
  const fs::path folder = prepared();
  const fs::path object = fs::path(library).replace_extension(".o");
  Finished compiled = run(command_for(read_file(folder / "family")) +
                          Words{"-include", folder / "prefix.hpp", "-MMD", "-MT", "shader", "-MF", rule, "-c",
                                "-x", "c++", shader, "-o", object});
  if (!compiled.succeeded) return compiled;

  Words link = compiler_ + split_words(link_flags) + Words{"-o", library, object};
  for (const fs::path& source : runtime_) link.push_back(object_of(source, folder));
  const Finished linked = run(link);
  fs::remove(object);
  return linked.succeeded ? compiled : linked;
}

}  // namespace kiln::compiler
