#pragma once

#include <cstdint>
#include <memory>

#include "rasterizer/core/probe.hpp"
#include "rasterizer/image/image.hpp"
#include "rasterizer/pipeline/draw_list.hpp"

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
};

// The nearest surface at each pixel's centre. A blended surface counts where its alpha reaches its cutoff.
struct SurfaceMap {
  static constexpr std::int32_t no_draw = -1;
  Grid<float> distance;     // Along the view axis; infinity where there is nothing.
  Grid<std::int32_t> draw;  // An index into DrawList::draws.
};

// Turns draw lists into images. It keeps its working memory between frames, and draws one frame at a time;
// separate renderers share nothing. A draw list past a limit in core/limits.hpp throws Error.
class Renderer {
 public:
  explicit Renderer(const RenderOptions& options = {});
  ~Renderer();
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;

  Image render(const DrawList& list);
  // Reuses the image's memory when its size is right. A probe is told what the stages do.
  void render(const DrawList& list, Image& image, Probe* probe = nullptr);

  SurfaceMap map_surfaces(const DrawList& list);
  // SurfaceMap::distance alone, reusing the grid's memory.
  void map_distances(const DrawList& list, Grid<float>& distances);

  // Of the last frame.
  const FrameStats& stats() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kiln
