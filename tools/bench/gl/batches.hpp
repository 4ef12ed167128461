// The CPU's work for a frame: per-object hooks, frustum culling, sorting and instancing.
#pragma once

#include <vector>

#include "rasterizer/pipeline/draw_list.hpp"
#include "tools/bench/gl/assets.hpp"

namespace kiln::bench {

// What all the objects of one draw call share.
struct BatchState {
  std::uint32_t material = 0;
  const MeshArrays* mesh = nullptr;
  Alpha alpha = Alpha::opaque;
  Cull cull = Cull::back;
  bool flat = false;
  bool mirrored = false;

  auto operator<=>(const BatchState&) const = default;
};

struct Batch {
  BatchState state;
  int first_instance = 0, instance_count = 0;
};

// Opaque surfaces and then cutouts, from front to back for the sake of early depth tests;
// then blended ones from back to front.
struct Batches {
  std::vector<Batch> batches;
  std::vector<Instance> instances;
};

Batches make_batches(const DrawList& list);

struct alignas(64) CacheLine {
  std::byte bytes[64];
};
using Functor = std::vector<CacheLine>;

// The effect's own hook turns billboards, picks cells, and updates the parameters in its copy of the functor.
// GL cannot read the functor's other members, so the vertex shader works those out.
Object run_object_hook(const DrawList& list, const Draw& draw, const World& world, Functor& functor);

// With depth reversed, as Target expects.
glm::mat4 world_to_clip(const DrawList& list);

}  // namespace kiln::bench
