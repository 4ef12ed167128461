#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Checker {
  float squares = 10;
  Color fog{0.45, 0.55, 0.8};

  Vec4 operator()(const Fragment& in) const {
    Vec2 square = floor(in.uv * squares);
    Float odd = mod(square.x + square.y, 2);
    Vec3 color = in.color.rgb() * mix(1, 0.1, odd);
    color = mix(color, fog.rgb(), smoothstep(4, 10, in.depth));
    return Vec4(color, 1);
  }
};

KILN_EFFECT(Checker, "checker", "Vertex colours under a chessboard", PARAM(squares, "Along a side", 1, 100),
            PARAM(fog, "The colour of the distance"));
