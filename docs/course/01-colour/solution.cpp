#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Sky {
  Color low{1.0, 0.3, 0.05};
  Color high{0.02, 0.01, 0.2};

  Vec4 operator()(const Fragment& in) const {
    Float height = abs(2 * in.uv.y - 1);
    WATCH(height);
    Vec3 color = mix(low.rgb(), high.rgb(), height);
    color *= select(in.uv.y < 0.5, 0.4, 1);
    return Vec4(color, 1);
  }
};

KILN_EFFECT(Sky, "sky", "An evening sky", PARAM(low, "The colour at the horizon"),
            PARAM(high, "The colour overhead"));
