#include "tools/bench/gl/renderer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/core/error.hpp"

namespace kiln::bench {
namespace {

// One quad hides nothing, and blended surfaces are sorted.
bool needs_depth(const DrawList& list) {
  const Batches work = make_batches(list);
  if (work.batches.empty() || work.batches[0].state.alpha == Alpha::blend) return false;
  return work.instances.size() > 1 || work.batches[0].state.mesh->triangle_count > 2;
}

// kiln smooths these cutouts' edges, so GL turns their alpha into coverage.
bool has_smooth_edges(const DrawList& list, const BatchState& state) {
  const Texture& texture = list.materials[state.material].surface.texture;
  return list.samples > 1 && state.alpha == Alpha::cutout && texture && !texture.layout->opaque &&
         texture.filter != Filter::nearest;
}

std::string switches_for(const DrawList& list, const BatchState& state) {
  const auto define = [](const char* name, bool is_on) {
    return fmt::format("#define {} {:d}\n", name, is_on);
  };
  return define("CUTOUT", state.alpha == Alpha::cutout) + define("BLEND", state.alpha == Alpha::blend) +
         define("BACK_FACES", state.cull != Cull::back) + define("FLAT", state.flat || !state.mesh->normals) +
         define("COLORS", state.mesh->colors) + define("TANGENTS", state.mesh->tangents) +
         define("SMOOTH_EDGES", has_smooth_edges(list, state));
}

void set(GLenum feature, bool is_on) { is_on ? glEnable(feature) : glDisable(feature); }

}  // namespace

GlRenderer::GlRenderer(std::span<const DrawList> frames)
    : frames_(frames),
      target_(frames[0].width, frames[0].height, frames[0].samples,
              std::any_of(frames.begin(), frames.end(), needs_depth)) {
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  std::vector<std::vector<Declarations>> declarations(frames[0].materials.size());
  for (std::uint32_t material = 0; material < declarations.size(); ++material) {
    for (const DrawList& list : frames) declarations[material].push_back(declare(list, material));
  }

  Image image;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    const std::size_t known = programs_.size();
    std::vector<const Program*>& chosen = chosen_.emplace_back();
    for (const Batch& batch : make_batches(frames[frame]).batches) {
      const std::uint32_t material = batch.state.material;
      const Declarations& now = declarations.at(material)[frame];
      const std::string switches = switches_for(frames[frame], batch.state);
      const char* effect = frames[frame].materials[material].effect->info().name;
      const auto entry = programs_
                             .try_emplace({material, switches + now.text}, effect, switches, now,
                                          declarations[material], assets_)
                             .first;
      chosen.push_back(&entry->second);
      assets_.vertex_array(*batch.state.mesh);
    }
    // llvmpipe compiles a shader when it first draws with it.
    if (programs_.size() > known) render(frame, image);
  }
}

void GlRenderer::render(std::size_t frame, Image& image) {
  const DrawList& list = frames_[frame];
  const glm::mat4 matrix = world_to_clip(list);
  const Batches work = make_batches(list);
  target_.clear(list.background);
  glNamedBufferData(assets_.instances(), static_cast<GLsizeiptr>(work.instances.size() * sizeof(Instance)),
                    work.instances.data(), GL_STREAM_DRAW);
  for (std::size_t i = 0; i < work.batches.size(); ++i) {
    chosen_[frame][i]->use(frame, matrix);
    for (const GLenum feature : {GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE})
      set(feature, has_smooth_edges(list, work.batches[i].state));
    draw(work.batches[i]);
  }
  target_.read(image);
  if (const GLenum error = glGetError()) throw Error(fmt::format("OpenGL error {:#x}", error));
}

void GlRenderer::draw(const Batch& batch) {
  const BatchState& state = batch.state;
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
