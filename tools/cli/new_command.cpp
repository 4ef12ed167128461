#include <fmt/core.h>

#include <cstdio>
#include <cstring>

#include "rasterizer/compiler/shader_file.hpp"
#include "rasterizer/platform/shell_word.hpp"
#include "tools/cli/command.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view shader_template = R"(// Draw it:        kiln render @FILE@
// Edit it live:   kiln studio @FILE@
// Ask a pixel:    kiln explain @FILE@ --pixel 640,300
// See one value:  kiln render @FILE@ --view watch:wave
#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct @TYPE@ {
  // Members are uniforms: the same for every pixel. Try  --set rings=12
  float rings = 5;
  Color ink{1.0, 0.35, 0.08};

  // This runs for each pixel. Types with a capital, such as Float and Vec2, differ from pixel to pixel.
  Vec4 operator()(const Fragment& in) const {
    Vec2 p = (in.frag_coord - in.resolution / 2) / in.resolution.y;
    Float radius = length(p);
    WATCH(radius);

    Float wave = 0.5 + 0.5 * cos(tau * (rings * radius - in.time));
    WATCH(wave);

    // Colours are linear light. In place of `if`, select() chooses for each pixel.
    Vec3 paper = mix(vec3(0.01, 0.02, 0.08), vec3(0.05, 0.15, 0.3), in.uv.y);
    Vec3 color = select(radius < 0.4, mix(paper, ink.rgb(), wave), paper);
    return Vec4(color, 1);
  }
};

KILN_EFFECT(@TYPE@, "@NAME@", "Rings that spread from the centre",
            PARAM(rings, "Rings in the picture's height", 1, 40),
            PARAM(ink, "The colour of the rings"));
)";

constexpr std::string_view scene_template = R"(# Draw it:       kiln render @FILE@
# Animate it:    kiln render @FILE@ --frames all -o @NAME@.apng
# Edit it live:  kiln studio @FILE@

[image]
size = [1280, 720]
background = "#202030"

[camera]
position = [0, 1.8, 4]
target = [0, 0.4, 0]

[animation]
duration = 3.0

# `kiln effects` lists the effects and their parameters. For one of your own, add  --shader FILE.cpp
[materials.clay]
effect = "standard"
color = "#e07840"

[materials.floor]
effect = "standard"
color = "#8890a0"

[[objects]]
name = "cube"
shape = "cube"  # Or  model = "file.glb"
material = "clay"
position = [0, 0.5, 0]
rotation = { keys = [[0.0, [0, 30, 0]], [3.0, [0, 120, 0]]] }

[[objects]]
name = "floor"
shape = "plane"
material = "floor"
scale = 4
)";

std::string replaced(std::string text, std::string_view mark, const std::string& value) {
  for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at + value.size()))
    text.replace(at, mark.size(), value);
  return text;
}

bool is_letter_or_digit(unsigned char c) { return c < 0x80 && std::isalnum(c); }

// "My waves" gives "My_waves".
std::string effect_name(const fs::path& file) {
  std::string name;
  for (const char c : file.stem().string()) {
    if (is_letter_or_digit(c)) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return name.empty() || std::isdigit(name.front()) ? "shader" + name : name;
}

// "my_waves" gives "MyWavesShader".
// The ending keeps it apart from kiln's own types, such as Light and Texture.
std::string type_name(const std::string& effect) {
  std::string type;
  for (std::size_t i = 0; i < effect.size(); ++i) {
    if (effect[i] != '_') type += i == 0 || effect[i - 1] == '_' ? char(std::toupper(effect[i])) : effect[i];
  }
  return type.ends_with("Shader") ? type : type + "Shader";
}

void write_new_file(const fs::path& path, const std::string& text) {
  std::error_code reported_below;
  fs::create_directories(path.parent_path(), reported_below);
  std::FILE* file = std::fopen(path.c_str(), "wx");
  if (!file && errno == EEXIST) throw Error(path.string() + " exists already; choose another name");
  const bool written = file && std::fputs(text.c_str(), file) >= 0;
  if (file && std::fclose(file) == 0 && written) return;
  const std::string cause = std::strerror(errno);
  if (file) fs::remove(path, reported_below);
  throw Error(fmt::format("cannot write {}: {}", path.string(), cause));
}

class NewCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.examples = "Examples:\n  kiln new shader mine\n  kiln new scene room";
    arguments.positional("KIND", kind_, "shader or scene");
    arguments.positional("NAME", name_, "The file to write; .cpp or .toml is added");
  }

  Exit run() override {
    if (kind_ != "shader" && kind_ != "scene")
      throw Error("kiln new makes a shader or a scene, not '" + kind_ + "'");
    const bool is_shader = kind_ == "shader";
    fs::path file = name_;
    if (!file.has_filename() || name_.find_first_of("\r\n") != std::string::npos) {
      throw Error("give the new " + kind_ + " a name, on one line");
    }
    if (is_shader ? !is_shader_file(file) : file.extension() != ".toml") file += is_shader ? ".cpp" : ".toml";

    const std::string name = effect_name(file);
    std::string text(is_shader ? shader_template : scene_template);
    text = replaced(replaced(text, "@TYPE@", type_name(name)), "@NAME@", name);
    write_new_file(file, replaced(text, "@FILE@", shell_word(file.filename())));
    fmt::print("wrote {}; draw it with: kiln render {}\n", file.string(), shell_word(file));
    return Exit::success;
  }

 private:
  std::string kind_, name_;
};

const Registered<NewCommand> registered("new", "Write a shader or a scene to start from");

}  // namespace
}  // namespace kiln::cli
