#include <kiln/effect.hpp>
using namespace kiln::glsl;

// The simplest effect there is: the surface's own colour, whatever the light.
struct Unlit {
  // Optional, and only for speed: the pipeline then interpolates nothing else.
  void prepare(Object& object) { object.reads = surface_reads(object); }

  Vec4 operator()(const Fragment& in) const {
    Vec4 color = surface_color(in);
    WATCH(color);
    return color;
  }
};

KILN_EFFECT(Unlit, "unlit", "The texture times the colour, with no lighting");
