#include <kiln/effect.hpp>
using namespace kiln::glsl;

// A vector at namespace scope: its initialiser must not run until this instruction set is chosen.
const Vec4 blue(0, 0, 1, 1);

struct Halves {
  Color left{1, 0, 0};

  Vec4 operator()(const Fragment& in) const { return select(in.uv.x < 0.5f, left, blue); }
};

KILN_EFFECT(Halves, "halves", "One colour on the left, and blue on the right", PARAM(left, "The left half"));
