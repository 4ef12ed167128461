#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Lantern {
  vec3 center;
  float radius = 3;
  Color edge_color{1.0, 0.8, 0.05};

  Vec4 operator()(Fragment& in) const {
    Float d = distance(in.position, center);
    WATCH(d);
    in.discard(d > radius + 0.25);
    Vec4 color = surface_color(in);
    return select(d > radius, Vec4(edge_color), color);
  }
};

KILN_EFFECT(Lantern, "lantern", "A surface that shows only near a point", PARAM(center, "The point"),
            PARAM(radius, "How near", 0, 100), PARAM(edge_color, "The colour of the edge"));
