// What the painting and the backdrops share.
#pragma once

#include "tools/assets/kit/canvas.hpp"

namespace kiln::art {

struct CloudColors {
  vec3 shade, light;
};
// A heap of billows standing on `base`, lit from the upper right.
void paint_cumulus(Canvas& canvas, vec2 base, vec2 size, CloudColors colors, int seed);
void paint_pine(Canvas& canvas, vec2 foot, float height, vec3 shade, vec3 light, int seed);

// The picture again, in oil: broad strokes first, then finer ones wherever those lost detail.
Canvas in_brushwork(const Canvas& subject);

}  // namespace kiln::art
