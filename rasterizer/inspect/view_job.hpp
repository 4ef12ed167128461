// What the debug views share. Each fills in a ViewFrame's values, then paints them.
#pragma once

#include <tbb/parallel_for.h>

#include <bit>
#include <cstring>

#include "rasterizer/inspect/debug_view.hpp"
#include "rasterizer/inspect/palette.hpp"

namespace kiln::views {

struct ViewJob {
  const PreparedScene& scene;
  Renderer& renderer;
  DrawList& list;
  const DebugView& view;
  ViewFrame& frame;
  const Targets* targets = nullptr;  // For a view of a target: those that the list was drawn into.
  bool needs_picture = true;

  void start_values(int channels, float nothing) const;
  float* values_at(int x, int y) const {
    return &frame.values[(std::size_t(y) * list.width + x) * frame.channels];
  }
  // The lowest and highest finite value. Low is above high if there is none.
  ValueRange finite_range() const;
  // Black, or transparent if the scene's background is.
  Rgba8 empty_color() const { return {0, 0, 0, std::uint8_t(list.background.w > 0 ? 255 : 0)}; }

  // Draws the scene into the frame's picture, telling the probe.
  void render(Probe& probe) const { renderer.render(list, frame.picture, &probe); }

  // Calls visit(lane, x, y) for the lanes of the mask that are inside the image.
  template <class Visit>
  void for_each_lane(const BlockReport& block, unsigned mask, Visit visit) const {
    for (; mask != 0; mask &= mask - 1) {
      const int lane = std::countr_zero(mask), x = block.x_of(lane), y = block.y_of(lane);
      if (x < list.width && y < list.height) visit(lane, x, y);
    }
  }

  // Sets each pixel of the picture to color_of(x, y).
  template <class ColorOf>
  void paint(ColorOf color_of) const {
    if (!needs_picture) return;
    Image& picture = frame.picture;
    if (picture.width != list.width || picture.height != list.height)
      picture = Image(list.width, list.height);
    tbb::parallel_for(0, list.height, [&](int y) {
      for (int x = 0; x < list.width; ++x) picture.at(x, y) = color_of(x, y);
    });
  }
};

// For pixels that are made of floats.
template <class Pixel>
void copy_values(const Grid<Pixel>& target, ViewFrame& frame) {
  frame.channels = sizeof(Pixel) / sizeof(float);
  frame.values.resize(target.pixels.size() * frame.channels);
  std::memcpy(frame.values.data(), target.pixels.data(), target.pixels.size() * sizeof(Pixel));
}

// Calls a function for the blocks that are drawn, or if the settings ask for coverage,
// for those that are covered.
template <class Visit>
class BlockProbe final : public Probe {
 public:
  BlockProbe(const Settings& settings, Visit visit) : Probe(settings), visit_(visit) {}
  void on_draw(const BlockReport& block) override {
    if (!settings.coverage) visit_(block);
  }
  void on_cover(const BlockReport& block) override { visit_(block); }

 private:
  Visit visit_;
};

template <class Visit>
void probe_blocks(const ViewJob& job, const Probe::Settings& settings, Visit visit) {
  BlockProbe<Visit> probe(settings, visit);
  job.render(probe);
}

// The lanes in which a block is the nearest surface so far. As in a pass's targets, a blended one
// counts where its alpha reaches its cutoff.
unsigned surface_lanes(const BlockReport& block);
// One of the inputs that the probe asked for.
const Watched& input_of(const BlockReport& block, std::string_view name);

inline float share_of(ValueRange range, float value) {
  return (value - range.low) / (range.high - range.low);
}

void draw_depth(ViewJob& job);
void draw_normal(ViewJob& job);
void draw_uv(ViewJob& job);
void draw_id(ViewJob& job);
void draw_wireframe(ViewJob& job);
void draw_overdraw(ViewJob& job);
void draw_mip(ViewJob& job);
void draw_quads(ViewJob& job);
void draw_tiles(ViewJob& job);
void draw_watch(ViewJob& job);

std::vector<std::string> find_watches(const ViewJob& job);

}  // namespace kiln::views
