// Pieces that several sets use. Each stands on the origin and faces +Z.
#pragma once

#include "tools/assets/kit/bake.hpp"

namespace kiln::art {

inline Paint wall_stone(std::uint32_t tint = 0xffffff) { return {rgb(tint), "masonry.jpg", 2.6f}; }
inline Paint floor_stone(std::uint32_t tint = 0xffffff) { return {rgb(tint), "flagstones.jpg", 3}; }
inline Paint wood(std::uint32_t tint = 0xffffff) { return {rgb(tint), "planks.jpg", 1.6f}; }
inline Paint turf() { return {vec3(1), "grass.jpg", 4}; }
inline Paint shining(std::uint32_t color) { return {.color = rgb(color), .glows = true}; }

Lighting afternoon();

// Level ground, with a vertex at least every `step`.
Model ground(vec2 low, vec2 high, const Paint& paint, float step);
Model disc(float inner_radius, float outer_radius, const Paint& paint, float step, int sides = 48);
// The rough underside of a floating disc.
Model crag(float radius, float depth, const Paint& paint, int sides, int seed);

Model bush(vec3 center, vec3 radii, std::uint32_t color, int clumps, int seed);
Model tree(float height, std::uint32_t color, int seed, int clumps = 60);
// Flowers scattered over an ellipse on the ground.
Model flower_bed(vec2 center, vec2 radii, int count, int seed);

Model column(float height, float radius, const Paint& paint);
// A round-headed shape to fill an arch with, and the stones around one. The curve starts at `spring`.
Model doorway(float radius, float spring, const Paint& paint);
Model arch(float radius, float spring, float depth, std::uint32_t color);
Model banner(float width, float drop, std::uint32_t color);  // Hangs from the origin.
Model plinth();
Model barrel();
Model lantern(float height);  // Its light is at that height.
Model cottage(float width, std::uint32_t roof_color);

}  // namespace kiln::art
