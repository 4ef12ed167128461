// The CPU's work for a frame: per-object hooks, frustum culling, sorting and instancing.
#pragma once

#include <vector>

#include "rasterizer/pipeline/draw_list.hpp"
#include "tools/bench/gl/assets.hpp"

namespace kiln::bench {

// What all the objects of one draw call share.
struct DrawState {
  std::uint32_t material = 0;
  const MeshArrays* mesh = nullptr;
  Alpha alpha = Alpha::opaque;
  Cull cull = Cull::back;
  bool flat = false;
  bool mirrored = false;

  auto operator<=>(const DrawState&) const = default;
};

struct Batch {
  DrawState state;
  int first_instance = 0, instance_count = 0;
};

// Opaque surfaces and then cutouts, from front to back for the sake of early depth tests; then blended ones
// from back to front.
struct Batches {
  std::vector<Batch> batches;
  std::vector<Instance> instances;
};

Batches make_batches(const DrawList& list);

World world_of(const DrawList& list);
// With depth reversed, as Target expects.
glm::mat4 world_to_clip(const DrawList& list);

}  // namespace kiln::bench
