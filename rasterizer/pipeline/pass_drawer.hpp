// One pass is three parallel loops: over draws, over runs of triangles, and over tiles.
#pragma once

#include <tbb/task_arena.h>

#include "rasterizer/pipeline/frame_arena.hpp"
#include "rasterizer/pipeline/renderer.hpp"
#include "rasterizer/stages/pass_state.hpp"

namespace kiln {

// Throws Error for a size or a number of samples that cannot be drawn.
void check_size(const DrawList& list);

// An array that is replaced only to grow.
template <class T>
class Scratch {
 public:
  T* with_room_for(std::size_t count) {
    if (count > capacity_) {
      capacity_ = 0;
      memory_.reset();
      memory_ = allocate_pages<T>(count + count / 4);
      capacity_ = count + count / 4;
    }
    return memory_.get();
  }

 private:
  Pages<T> memory_;
  std::size_t capacity_ = 0;
};

class PassDrawer {
 public:
  explicit PassDrawer(const RenderOptions& options);

  // Draws the list as it is: lights have only the shadow maps that they come with.
  void draw(const DrawList& list, Targets& targets, Probe* probe = nullptr);

  FrameStats stats;  // Each pass adds to them.

 private:
  void start(PassState& pass, Isa pass_isa);
  TriangleId prepare_draws(const DrawList& list, PassState& pass, const Stages& stages, Variant variant);
  void set_up(const DrawList& list, const PassState& pass, const Stages& stages, TriangleId triangle_count);
  template <class Work>
  void in_arena(Work work);
  template <class Job>
  double in_parallel(std::size_t count, Job job);

  Isa isa_;
  int threads_;
  tbb::task_arena arena_;
  std::vector<Worker> workers_;
  std::vector<FrameArena> arenas_;
  Scratch<DrawState> draws_;
  Scratch<TriangleId> first_ids_;
  Scratch<Triangle> triangles_;
  Isa last_isa_ = Isa::portable;
  bool bins_are_empty_ = true;
};

}  // namespace kiln
