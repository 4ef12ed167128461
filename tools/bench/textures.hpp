// The workloads' textures are computed, so that the benchmark needs no
// files and does not change with the art.
#pragma once

#include "rasterizer/image/image.hpp"

namespace kiln::bench {

Image paint_landscape();  // 1024×1024, with detail down to single texels, like a photograph.
Image paint_bricks();     // 512×512, and tiles.
Image paint_mist();       // 1024×1024, and nowhere opaque or fully transparent.
Image paint_walkers();    // A sprite sheet of 4×4 cells of 32×32.

}  // namespace kiln::bench
