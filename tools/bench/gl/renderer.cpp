#include "tools/bench/gl/renderer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/core/error.hpp"

namespace kiln::bench {
namespace {

// One quad hides nothing, and blended surfaces are sorted.
bool needs_depth(const DrawList& list) {
  const auto is_solid = [&](const Draw& draw) {
    return list.materials[draw.material].surface.alpha != Alpha::blend;
  };
  const bool is_one_quad = list.draws.size() == 1 && list.draws[0].mesh->arrays().triangle_count <= 2;
  return !is_one_quad && std::any_of(list.draws.begin(), list.draws.end(), is_solid);
}

std::string switches_for(const DrawState& state) {
  const auto define = [](const char* name, bool is_on) {
    return fmt::format("#define {} {:d}\n", name, is_on);
  };
  return define("CUTOUT", state.alpha == Alpha::cutout) + define("BLEND", state.alpha == Alpha::blend) +
         define("BACK_FACES", state.cull != Cull::back) + define("FLAT", state.flat || !state.mesh->normals) +
         define("COLORS", state.mesh->colors) + define("TANGENTS", state.mesh->tangents);
}

void set(GLenum feature, bool is_on) { is_on ? glEnable(feature) : glDisable(feature); }

}  // namespace

GlRenderer::GlRenderer(std::span<const DrawList> frames)
    : frames_(frames),
      target_(frames[0].width, frames[0].height, frames[0].samples,
              std::any_of(frames.begin(), frames.end(), needs_depth)) {
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void GlRenderer::render(std::size_t frame, Image& image) {
  const DrawList& list = frames_[frame];
  const glm::mat4 matrix = world_to_clip(list);
  const Batches work = make_batches(list);
  target_.clear(list.background);
  glNamedBufferData(assets_.instances(), static_cast<GLsizeiptr>(work.instances.size() * sizeof(Instance)),
                    work.instances.data(), GL_STREAM_DRAW);
  for (const Batch& batch : work.batches) {
    program_for(batch.state).use(frame, matrix);
    draw(batch);
  }
  target_.read(image);
  if (const GLenum error = glGetError()) throw Error(fmt::format("OpenGL error {:#x}", error));
}

const Program& GlRenderer::program_for(const DrawState& state) {
  const std::pair key(state.material, switches_for(state));
  if (const auto found = programs_.find(key); found != programs_.end()) return found->second;
  std::vector<Declarations> declarations;
  for (const DrawList& list : frames_)
    declarations.push_back(declare(list, world_of(list), list.materials.at(state.material)));
  const char* effect = frames_[0].materials[state.material].effect->info().name;
  return programs_.try_emplace(key, effect, key.second, declarations, assets_).first->second;
}

void GlRenderer::draw(const Batch& batch) {
  const DrawState& state = batch.state;
  set(GL_BLEND, state.alpha == Alpha::blend);
  glDepthMask(state.alpha != Alpha::blend);
  set(GL_CULL_FACE, state.cull != Cull::none);
  glCullFace(state.cull == Cull::front ? GL_FRONT : GL_BACK);
  glFrontFace(state.mirrored ? GL_CW : GL_CCW);
  glBindVertexArray(assets_.vertex_array(*state.mesh));
  glDrawElementsInstancedBaseInstance(GL_TRIANGLES, static_cast<GLsizei>(3 * state.mesh->triangle_count),
                                      GL_UNSIGNED_INT, nullptr, batch.instance_count, batch.first_instance);
}

}  // namespace kiln::bench
