#pragma once

#include <set>

#include "rasterizer/image/image_file.hpp"
#include "rasterizer/platform/files.hpp"
#include "rasterizer/platform/shell_word.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/shell.hpp"

namespace kiln::test {

using Names = std::set<std::string>;

// A folder to run kiln in. Shaders are compiled by a stand-in for c++, which counts them and first runs the
// folder's file "hook", if there is one. The stand-in and the cache stay in the build folder, so that the
// headers are precompiled once.
struct Workspace : TempDir {
  const std::filesystem::path kept = binary_dir() / "shader_test";

  Workspace() {
    if (exists(kept / "compiler")) return;
    write_file(kept / "compiler", R"(#!/bin/sh
if [ -e hook ]; then . ./hook; fi
case "$*" in *-MMD*) echo >> compilations ;; esac
exec c++ "$@"
)");
    permissions(kept / "compiler", std::filesystem::perms::owner_all);
  }

  ShellResult attempt(const std::string& script) const {
    return shell(path(), "unset KILN_UPDATE_GOLDENS; export CXX=" + shell_word(kept / "compiler") +
                             " XDG_CACHE_HOME=" + shell_word(kept) + "\n" + script);
  }
  // Every command must succeed. Returns what they printed.
  std::string run(const std::string& script) const {
    const ShellResult result = attempt("set -eo pipefail\n" + script);
    INFO(script << "\n" << result.out << result.err);
    REQUIRE(result.status == 0);
    return result.out;
  }
  std::string error_of(const std::string& script) const {
    const ShellResult result = attempt(script);
    INFO(script << "\n" << result.err);
    CHECK(result.status == 2);
    return result.err;
  }

  Image image(const std::string& name) const { return read_image(path() / name); }
  // The only pixel of a 1x1 picture, in hex.
  std::string color(const std::string& arguments) const {
    return run("kiln render " + arguments + " --size 1x1 --format rgba -o - | od -An -tx1 | tr -d ' \\n'");
  }
  Names list(const std::string& folder) const {
    Names names;
    for (const auto& entry : std::filesystem::directory_iterator(path() / folder))
      names.insert(entry.path().filename());
    return names;
  }
  std::size_t compilations() const {
    return exists(path() / "compilations") ? file_size(path() / "compilations") : 0;
  }
};

// A shader with one effect, "mine", and one parameter, "blue".
inline std::string shader_with(const std::string& body, const std::string& before = "") {
  return "#include <kiln/effect.hpp>\nusing namespace kiln::glsl;\n" + before +
         "\nstruct Mine {\n  float blue = 0;\n" + "  Vec4 operator()(const Fragment& in) const {\n" + body +
         "\n  }\n};\n" + "KILN_EFFECT(Mine, \"mine\", \"A test\", PARAM(blue, \"Blue\", 0, 1));\n";
}

}  // namespace kiln::test
