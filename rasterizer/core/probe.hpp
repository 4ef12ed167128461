// A view into the real stages while they draw. Pixel history, debug views and blame are built on it.
#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "rasterizer/core/object.hpp"
#include "rasterizer/core/watched.hpp"

namespace kiln {

// Fragments of one draw in a 4×4 block of pixels. Masks have a bit for each lane, and arrays an entry.
struct BlockReport {
  static constexpr int lanes = 16;
  // Lanes go a 2×2 quad at a time. At the right and bottom they may lie outside the image.
  int x_of(int lane) const { return left + (lane & 1) + (lane >> 1 & 2); }
  int y_of(int lane) const { return top + (lane >> 1 & 1) + (lane >> 2 & 2); }

  // The lanes that cover any sample.
  unsigned covering() const { return covered[0] | covered[1] | covered[2] | covered[3]; }
  unsigned writing() const { return written[0] | written[1] | written[2] | written[3]; }

  int left = 0, top = 0;
  std::uint32_t draw = 0;
  const Object* object = nullptr;  // After the effect's per-object hook.
  Alpha alpha = Alpha::opaque;     // As it is drawn: an opaque surface whose effect may discard is a cutout.
  std::uint32_t triangle[lanes] = {};  // Its number in the mesh.
  unsigned covered[4] = {};            // For each sample.

  // When the block was shaded.
  std::span<const Watched> values;  // The inputs, then watches and fetches in the order they ran.
  float color[4][lanes] = {};       // What the effect returned.
  unsigned discarded = 0;           // By the effect, or by the cutout's alpha test.

  // on_cover only.
  float distance[4][lanes] = {};  // Along the view axis, for each sample.

  // on_draw only.
  unsigned written[4] = {};
  float stored[4][4][lanes] = {};  // Each sample's colour afterwards, premultiplied by its alpha.
};

// Calls for one block come in order, from one thread. Different tiles report at the same time.
class Probe {
 public:
  struct Settings {
    // Only tiles that touch these pixels are drawn, and only blocks that do are reported.
    int left = 0, top = 0, right = std::numeric_limits<int>::max(), bottom = std::numeric_limits<int>::max();
    bool values = false;            // Run the traced effects and fill in BlockReport::values.
    Reads inputs = Reads::nothing;  // Inputs to report besides those that the effect reads.
    bool coverage = false;          // Call on_cover.
    bool shade_hidden = false;      // Shade what on_cover reports, which changes no pixel.
  };

  explicit Probe(const Settings& settings) : settings(settings) {}
  virtual ~Probe() = default;

  // Fragments that passed the depth test and were shaded. Opaque and cutout ones replace the samples that
  // they write; blended ones come last, from far to near, and mix with them. A fragment whose samples have
  // different fates is reported more than once.
  virtual void on_draw(const BlockReport& /*block*/) {}
  // After a tile is drawn: each triangle that covers a sample, seen or hidden, in the order of submission.
  // A clipped triangle may report a block more than once, with different samples.
  virtual void on_cover(const BlockReport& /*block*/) {}

  bool touches(int left, int top, int size) const {
    return left <= settings.right && left + size > settings.left && top <= settings.bottom &&
           top + size > settings.top;
  }

  const Settings settings;
};

}  // namespace kiln
