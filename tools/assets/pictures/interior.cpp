// Wood and wallpaper.
#include "tools/assets/kit/noise.hpp"
#include "tools/assets/pictures/pictures.hpp"

namespace kiln::art {

Canvas planks() {
  return embossed(512, [](vec2 uv) {
    constexpr int boards = 8;
    const int board = int(uv.x * boards);
    const float along = fract(uv.y + float(board) * 0.375f);
    const float edge =
        std::min((0.5f - std::abs(fract(uv.x * boards) - 0.5f)) * 64, (0.5f - std::abs(along - 0.5f)) * 512);
    const float rings = fract(5 * clouds({uv.x, along}, {9, 1}, 2, board) + uv.x * 24);
    const float tone =
        0.3f + 0.45f * hash(board, 4) - 0.22f * square(rings) + 0.13f * clouds(uv, {130, 5}, 2, board);
    return vec4(gradient({0x9c6238, 0xcf975a, 0xf0c688}, tone) * (0.5f + 0.5f * fade(0, 2, edge)),
                fade(0, 3, edge));
  });
}

// A damask: a spray of leaves inside a trellis, repeated with a half drop.
Canvas wallpaper() {
  Canvas canvas = Canvas::shaded(256, 384, [](vec2 uv) {
    return vec4(rgb(0xa83444) * (1 + 0.03f * noise(uv, {110, 8})), 1);
  });
  canvas.tiles = true;
  const vec3 ink = rgb(0xcc5c58);
  for (const vec2 center : {vec2(128, 192), vec2(0, 0)}) {
    for (const float side : {-1.0f, 1.0f}) {
      const auto frond = [&](std::vector<vec3> points) {
        for (vec3& p : points) p = {center + vec2(p.x * side, p.y), p.z};
        canvas.fill(stroke(points), ink);
      };
      frond({{0, 70, 2}, {0, -20, 3}, {0, -68, 13}, {0, -112, 0.5f}});
      frond({{0, 20, 1}, {16, -32, 7}, {36, -60, 8}, {50, -52, 1}});
      frond({{0, 40, 1}, {28, 0, 7}, {58, -14, 9}, {76, 4, 4}, {64, 18, 3}, {56, 8, 4}});
      frond({{0, 50, 1}, {24, 40, 6}, {44, 50, 6}, {38, 68, 1}});
      frond({{0, 66, 2}, {0, 88, 9}, {0, 116, 0.5f}});
      frond({{0, -192, 2}, {14, -150, 2}, {64, -96, 3.5f}, {114, -42, 2}, {128, 0, 2}});
    }
    canvas.fill(circle(center + vec2(0, 48), 7), rgb(0xd8c888));
  }
  return canvas;
}

}  // namespace kiln::art
