#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "rasterizer/core/probe.hpp"
#include "rasterizer/pipeline/draw_list.hpp"
#include "rasterizer/pipeline/targets.hpp"

namespace kiln {

// Neither option changes a pixel.
struct RenderOptions {
  int threads = 0;  // 0: one for each core.
  Isa isa = supported_isas().front();
};

struct FrameStats {
  std::uint64_t triangles = 0;         // In the draw list.
  std::uint64_t binned_triangles = 0;  // Left after culling.
  std::uint64_t fragments = 0;         // Shaded.
  double geometry_seconds = 0;
  double tile_seconds = 0;
  double serial_seconds = 0;  // Spent outside the parallel loops.

  FrameStats& operator+=(const FrameStats& more);
};

// A list, and the images that it is drawn into.
struct Pass {
  std::string name;
  DrawList list;
  Targets targets;
};

// The last pass of a frame that writes this target. Throws std::invalid_argument if there is none.
Pass& last_to_write(std::span<Pass> frame, Target target);

// A pass that the renderer has drawn because a list needs it: a shadow map, or a step that an effect asked
// for.
struct Prepass {
  std::string name;
  const DrawList& list;
  const Targets& targets;
};

// Turns draw lists into images. It keeps its working memory between frames, and draws one frame at a time;
// separate renderers share nothing. A draw list past a limit in core/limits.hpp throws Error.
class Renderer {
 public:
  explicit Renderer(const RenderOptions& options = {});
  ~Renderer();
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;

  // A frame is a list of passes, which are drawn in order. Keep it for the next frame: its memory is reused,
  // and its targets are that frame's past.
  void render(std::span<Pass> frame);

  // A frame of one pass. A probe is told what the stages do.
  void render(const DrawList& list, Targets& targets, Probe* probe = nullptr);
  void render(const DrawList& list, Image& image, Probe* probe = nullptr);
  Image render(const DrawList& list);

  // What render() does first: draws the prepasses, and returns a copy of the list that has their results and
  // needs no more. `on_drawn` is told of each.
  DrawList with_prepasses(const DrawList& list, const std::function<void(const Prepass&)>& on_drawn = {});

  // Summed over the passes of the last frame.
  const FrameStats& stats() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kiln
