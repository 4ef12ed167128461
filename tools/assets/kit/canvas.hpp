// A picture to paint on. Positions are in pixels from the top left.
#pragma once

#include "rasterizer/image/image.hpp"
#include "tools/assets/kit/shape.hpp"

namespace kiln::art {

// sRGB with straight alpha.
class Canvas : public Grid<vec4> {
 public:
  using Grid::Grid;
  // Each pixel is what `shade` gives for its uv, which runs from (0,0) at the top left to (1,1).
  static Canvas shaded(int width, int height, const std::function<vec4(vec2)>& shade);

  bool tiles = false;  // What is painted past one edge comes in at the opposite one.

  vec2 size() const { return vec2(width, height); }
  // The pixel under p, or the nearest one.
  vec4 pick(vec2 p) const;

  // `blur` is the width of the shape's edge: one pixel anti-aliases it, and more makes a glow or a shadow.
  void fill(const Shape& shape, vec3 color, float opacity = 1, float blur = 1);
  void fill(const Shape& shape, const std::function<vec4(vec2)>& color_at, float blur = 1);
  void paste(const Canvas& other, int left, int top);

  Image image() const;

 private:
  void blend(int x, int y, vec4 color);
};

// Lights a tiling relief from the upper left. `surface` gives a colour, and a height in pixels as its alpha.
Canvas embossed(int size, const std::function<vec4(vec2)>& surface);

}  // namespace kiln::art
