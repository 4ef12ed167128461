#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Sky {
  Color low{1.0, 0.3, 0.05};
  Color high{0.02, 0.01, 0.2};

  Vec4 operator()(const Fragment& in) const {
    Float height = in.uv.y;
    WATCH(height);
    Vec3 color = mix(low.rgb(), high.rgb(), height);
    return Vec4(color, 1);
  }
};

KILN_EFFECT(Sky, "sky", "An evening sky", PARAM(low, "The colour at the horizon"),
            PARAM(high, "The colour overhead"));
