// Pictures of what goes on inside a frame, and the exact numbers behind them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rasterizer/scene/prepared_scene.hpp"

namespace kiln {

struct ValueRange {
  float low = 0, high = 1;
};

struct DebugView {
  enum class Kind { depth, normal, uv, id, wireframe, overdraw, mip, quads, tiles, watch, color };

  Kind kind = Kind::depth;
  std::string watched;  // The text inside WATCH(...), or the name of an input.
  std::optional<ValueRange>
      range;                   // The values at the two ends of the colour scale. By default, the frame's.
  bool may_be_absent = false;  // A watch that nothing in view has gives an empty picture, and no error.

  // Whether `range` has any effect.
  bool has_scale() const;
  // As parse_debug_view() takes it.
  std::string name() const;
  // Whether it runs the effects' traced variant.
  bool is_traced() const;
};

// "depth", "watch:NAME" and so on. Throws Error listing the names.
DebugView parse_debug_view(std::string_view name);
// All but color and watch:NAME.
std::span<const std::string_view> debug_view_names();

struct ViewFrame {
  ivec2 size;
  Image picture;
  std::vector<float> values;  // `channels` for each pixel, top row first.
  int channels = 1;
  bool whole_numbers = false;
  bool is_light = false;  // With straight alpha.

  // What the colours mean, in a line such as "wave: -1 (black) to 1 (white); 12 pixels are NaN (magenta)".
  std::string caption;
  struct Key {
    Rgba8 color;
    std::string label;
  };
  std::vector<Key> legend;

  // A NumPy file of the values: int32 if they are whole numbers, else float32.
  std::string to_npy() const;
  // An OpenEXR file of the values, with channel Y, or the first of R, G, B and A. Light is premultiplied.
  std::string to_exr() const;
};

// Draws views of one frame after another, and keeps its memory between them. Colour, depth, normals and ids
// come from the same pass. All are at the image's final size, whatever `supersample` says.
class ViewRenderer {
 public:
  // Which of a ViewFrame's parts are needed. The values of `color` are linear light, with straight alpha.
  enum class Need { pictures, values, both };

  // There is a frame for each view, whose memory is reused.
  // Throws Error for a watch that no effect in view has, listing those that there are.
  void render(const PreparedScene& scene, Renderer& renderer, const Moment& moment,
              std::span<const DebugView> views, std::span<ViewFrame> frames, Need need = Need::pictures);

  // Of the last frame: the list that draws the scene, the time that it took to make it, and all its drawing.
  const DrawList& scene_list() const { return passes_.front().list; }
  double scene_seconds() const { return scene_seconds_; }
  const FrameStats& stats() const { return stats_; }

 private:
  std::vector<Pass> passes_;
  double scene_seconds_ = 0;
  FrameStats stats_;
};

// One view, as a picture and as values.
void render_view(const PreparedScene& scene, Renderer& renderer, const Moment& moment, const DebugView& view,
                 ViewFrame& frame);

// The names that watch:NAME takes in this frame, in the order in which effects compute them; inputs left out.
std::vector<std::string> watch_names(const PreparedScene& scene, Renderer& renderer,
                                     const Moment& moment = {});

}  // namespace kiln
