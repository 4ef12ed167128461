// Walls, floors and roofs. They are pale, because models tint and darken them.
#include "tools/assets/kit/noise.hpp"
#include "tools/assets/pictures/pictures.hpp"

namespace kiln::art {
namespace {

// A stone's colour and height, `edge` pixels in from its joint.
vec4 stone(vec2 uv, float edge, float id) {
  const int seed = int(id * 50);
  const float lumps = clouds(uv, {12, 12}, 4, seed), grit = noise(uv, {170, 170});
  const float worn = edge - 1.5f - std::max(0.0f, clouds(uv, {16, 16}, 3, 9)) * 4;
  const float crack =
      fade(0.035f, 0, std::abs(clouds(uv, {5, 5}, 4, seed))) * fade(0.7f, 0.8f, fract(id * 13));
  vec3 color = gradient({0xb4b4bc, 0xd6d0c6, 0xe6dac2, 0xc4b8ac}, id) *
               (1 + 0.07f * lumps + 0.025f * grit - 0.25f * crack);
  color = mix(rgb(0x69625f), color * (0.88f + 0.12f * fade(0, 14, worn)), fade(-1, 1.5f, worn));
  return {color, fade(-2, 7, worn) * (5 + lumps * 1.8f) - crack};
}

}  // namespace

Canvas masonry() {
  return embossed(512, [](vec2 uv) {
    constexpr int courses = 8, blocks = 4;
    const vec2 p = uv + wobble(uv, 6) * 0.005f;
    const int course = int(fract(p.y) * courses);
    const float along = fract(p.x + 0.125f * float(course % 2) + hash(course) * 0.06f) * blocks;
    const auto joint = [&](int i) { return float(i) + (i % blocks ? hash(i, course) * 0.5f - 0.25f : 0); };
    int block = 0;
    while (along > joint(block + 1)) ++block;
    const vec2 inset(std::min(along - joint(block), joint(block + 1) - along) * 512 / blocks,
                     (0.5f - std::abs(fract(p.y * courses) - 0.5f)) * 512 / courses);
    const float corner = length(vec2(std::max(10 - inset.x, 0.0f), std::max(10 - inset.y, 0.0f)));
    return stone(uv, corner > 0 ? 10 - corner : std::min(inset.x, inset.y), hash(block, course, 3));
  });
}

Canvas flagstones() {
  return embossed(512, [](vec2 uv) {
    const Cell cell = voronoi(uv + wobble(uv, 6) * 0.005f, 6);
    return stone(uv, cell.edge * 512 / 6, cell.id);
  });
}

Canvas shingles() {
  Canvas canvas(256, 256, vec4(0.5f, 0.5f, 0.5f, 1));
  canvas.tiles = true;
  // Only the part of a shingle that the row above leaves bare is painted, so the rows can wrap around.
  const auto shingle = [](int column, int row) {
    const float x = 32.0f * column + 16.0f * (row & 1), y = 32.0f * row;
    return stroke({{x, y - 14, 15.5f}, {x, y + 20, 15.5f}});
  };
  for (int row = 0; row < 8; ++row) {
    for (int column = 0; column < 8; ++column) {
      const Shape own = shingle(column, row);
      const Shape above = shingle(column, row - 1) | shingle(column + (row & 1 ? 1 : -1), row - 1);
      const vec3 color = gradient({0xd0c8d0, 0xf0e8e0, 0xfff8e0}, hash(column, row));
      canvas.fill(own - above, [&](vec2 p) {
        const float shadow = 0.68f + 0.32f * fade(0, 12, above.distance(p));
        return vec4(color * shadow * (1 + 0.1f * fade(-4, -1, own.distance(p))), 1);
      });
    }
  }
  return canvas;
}

// Small glazed tiles, with a gold flower in each repeat.
Canvas mosaic() {
  return embossed(384, [](vec2 uv) {
    const vec2 p = uv * 12;
    const int x = int(p.x), y = int(p.y), ring = std::abs(x - 6) + std::abs(y - 6);
    const float edge = 0.5f - std::max(std::abs(fract(p.x) - 0.5f), std::abs(fract(p.y) - 0.5f));
    vec3 glaze = gradient({0x3fb0d0, 0x62ccd8, 0x8fe0dc}, hash(x, y));
    if (ring == 3) glaze = gradient({0x1c5ca8, 0x2a78c0}, hash(x, y));
    if (ring < 2) glaze = rgb(ring ? 0xf4f4e4 : 0xf4c050);
    return vec4(mix(rgb(0xd8ece8), glaze, fade(0.03f, 0.07f, edge)), fade(0.02f, 0.14f, edge) * 1.5f);
  });
}

}  // namespace kiln::art
