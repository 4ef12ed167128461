// Noise that tiles: each function repeats when uv moves by 1, and has `count` features across that tile.
#pragma once

#include "tools/assets/kit/numbers.hpp"

namespace kiln::art {

// Gradient noise, in about -1..1.
float noise(vec2 uv, ivec2 count, int seed = 0);
// Octaves of it, each twice as fine and half as strong.
float clouds(vec2 uv, ivec2 count, int octaves, int seed = 0);
// Two unrelated noises, to bend straight lines with.
vec2 wobble(vec2 uv, int count, int seed = 0);

struct Cell {
  float edge;  // The distance to the cell's border, with rounded corners, in cell widths.
  float id;    // In 0..1, the same all over the cell.
};
// The Voronoi cell that uv lies in.
Cell voronoi(vec2 uv, int count, int seed = 0);

}  // namespace kiln::art
