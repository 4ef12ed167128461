#include "tools/bench/gl/program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/core/error.hpp"
#include "rasterizer/platform/files.hpp"
#include "tools/bench/settings.hpp"

namespace kiln::bench {
namespace {

std::string glsl(const std::string& name) {
  return read_file(source_dir / "tools/bench/glsl" / (name + ".glsl"));
}

GLuint link(const std::string& effect, const std::string& declarations) {
  const GLuint program = glCreateProgram();
  std::string log(4096, '\0');
  for (const bool is_vertex : {true, false}) {
    // An effect's file has a part for each stage, which the stage's main() calls.
    const std::string source = fmt::format("#version 450\n#define VERTEX {:d}\n", is_vertex) + glsl("types") +
                               declarations + glsl("common") + glsl("effects/" + effect) +
                               glsl(is_vertex ? "vertex" : "fragment");
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
    if (!compiled) throw Error(fmt::format("the GLSL of '{}' does not compile:\n{}", effect, log.c_str()));
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program, static_cast<GLsizei>(log.size()), nullptr, log.data());
  if (!linked) throw Error(fmt::format("the GLSL of '{}' does not link:\n{}", effect, log.c_str()));
  return program;
}

}  // namespace

Program::Program(const std::string& effect, const std::string& switches, const Declarations& first,
                 std::span<const Declarations> frames, Assets& assets) {
  std::string uniforms, variables;
  std::size_t number = 0;
  for (const char c : first.text) {
    if (c != Declarations::placeholder) {
      variables += c;
      continue;
    }
    std::vector<float> values;
    for (const Declarations& frame : frames)
      values.push_back((frame.text == first.text ? frame : first).numbers[number]);
    ++number;
    if (std::count(values.begin(), values.end(), values[0]) == std::ssize(values)) {
      variables += fmt::format("{:.8e}", std::clamp(values[0], -1e38f, 1e38f));
    } else {
      uniforms += fmt::format("uniform float animated{};\n", animated_.size());
      variables += fmt::format("animated{}", animated_.size());
      animated_.push_back(values);
    }
  }

  program_ = link(effect, switches + uniforms + variables);
  world_to_clip_location_ = glGetUniformLocation(program_, "world_to_clip");
  for (std::size_t i = 0; i < animated_.size(); ++i) {
    animated_locations_.push_back(glGetUniformLocation(program_, fmt::format("animated{}", i).c_str()));
  }
  for (const Declarations::Sampler& sampler : first.samplers) {
    textures_.push_back(sampler.texture ? assets.texture(sampler.texture, sampler.is_data) : 0);
  }
}

void Program::use(std::size_t frame, const glm::mat4& world_to_clip) const {
  glUseProgram(program_);
  glUniformMatrix4fv(world_to_clip_location_, 1, GL_FALSE, &world_to_clip[0][0]);
  for (std::size_t i = 0; i < animated_.size(); ++i) glUniform1f(animated_locations_[i], animated_[i][frame]);
  glBindTextures(0, static_cast<GLsizei>(textures_.size()), textures_.data());
}

}  // namespace kiln::bench
