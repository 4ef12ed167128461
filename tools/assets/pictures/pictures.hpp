// Every picture in scenes/art.
#pragma once

#include "tools/assets/kit/canvas.hpp"

namespace kiln::art {

Canvas painting();

// Sprite sheets.
Canvas fox();                // 6 walk frames in a row.
Canvas villager(int which);  // 4 walk frames across, and 8 views down.
Canvas flame();              // 6 frames in a row.

// Cutouts and decals.
Canvas leaves();
Canvas flowers();
Canvas glow();
Canvas rain();

// Textures that tile.
Canvas masonry();
Canvas flagstones();
Canvas shingles();
Canvas planks();
Canvas wallpaper();
Canvas grass();
Canvas mosaic();
Canvas water();

// Backdrops.
Canvas night_sky();
Canvas dusk_sky();
Canvas day_sky();

}  // namespace kiln::art
