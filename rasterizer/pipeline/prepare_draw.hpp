// From a Draw to the DrawState that the stages read:
// the effect's hooks, the matrices, and whole-object culling.
#pragma once

#include "rasterizer/pipeline/draw_list.hpp"
#include "rasterizer/pipeline/frame_arena.hpp"
#include "rasterizer/stages/pass_state.hpp"

namespace kiln {

// The list's view as a camera, its lights and its time. It points into the list.
World world_of(const DrawList& list);
// The same as effects see it: see DrawList::shadows_for.
World effect_world_of(const DrawList& list);

// Whether a prepared draw has a vertex hook or vertex tricks to run.
inline bool moves_vertices(const DrawState& state) {
  const Object& object = state.object;
  return object.visible && ((state.code->vertex && object.moves_vertices) || object.surface.tricks);
}

class DrawPreparer {
 public:
  DrawPreparer(const DrawList& list, const PassState& pass, const Stages& stages, Variant variant);

  // Returns how many triangles the draw has, or 0 if none can be seen. May run on several threads.
  std::uint32_t prepare(const Draw& draw, FrameArena& arena, DrawState& state) const;
  // Completes a draw that moves its vertices, by giving it a moved copy of its mesh.
  void move_vertices(const Draw& draw, FrameArena& arena, DrawState& state) const;

 private:
  void prepare_caster(DrawState& state, glm::dmat4& to_world) const;
  void run_object_hook(FrameArena& arena, DrawState& state, glm::dmat4& to_world) const;
  void run_vertex_hook(FrameArena& arena, DrawState& state) const;
  PreciseProjection project(const glm::dmat4& to_world, DrawState& state) const;
  bool may_be_seen(const Box& bounds, DrawState& state) const;

  const DrawList& list_;
  const PassState& pass_;
  const Stages& stages_;
  std::vector<const EffectCode*> codes_;  // Of each material.
  glm::dvec3 eye_;
  bool is_all_backdrop_;       // Then the backdrop is the subject, as a full-screen shader is.
  glm::dvec3 screen_axes_[3];  // From an offset from the eye to x, y and distance.
};

}  // namespace kiln
