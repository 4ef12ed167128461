// Effects whose every value is easy to work out.
#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Holes {
  Vec4 operator()(Fragment& in) const {
    Mask is_odd_column = fract(in.frag_coord.x / 2) > 0.5;
    WATCH(is_odd_column);
    in.discard(is_odd_column);
    return Vec4(8 * fwidth(in.uv * in.uv), 0.5, 1);
  }
};
KILN_EFFECT(Holes, "holes", "Discards odd columns, and takes derivatives");

struct Counting {
  Vec4 operator()(const Fragment& in) const {
    Float column = floor(in.frag_coord.x), sum = 0;
    WATCH(column);
    for (Loop loop{100, sum}; loop.next();) {
      loop.break_if(loop.step() >= 4 * column);
      sum += 1;
      WATCH(sum);
    }
    return Vec4(Vec3(sum / 64), 1);
  }
};
KILN_EFFECT(Counting, "counting", "Loops four times for each column to its left");

struct Broken {
  Vec4 operator()(const Fragment& in) const {
    Float x = floor(in.frag_coord.x) - 2;
    WATCH(x);
    Float root = sqrt(x);
    WATCH(root);
    Float inverse = 1 / root;
    WATCH(inverse);
    return Vec4(inverse, -inverse, 1, 1);
  }
};
KILN_EFFECT(Broken, "broken", "NaN in columns 0 and 1, and infinite in column 2");
