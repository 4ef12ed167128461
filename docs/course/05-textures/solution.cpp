#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Tiles {
  Texture picture;
  float repeats = 40;

  Vec4 operator()(const Fragment& in) const {
    Vec2 uv = in.uv * repeats;
    Float level = min(2 * abs(in.depth - 3), 6);
    return textureLod(picture, uv, level);
  }
};

KILN_EFFECT(Tiles, "tiles", "A picture, repeated", PARAM(picture, "The image"),
            PARAM(repeats, "Copies along a side", 0, 1000));
