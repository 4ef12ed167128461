// The ripple as it is usually built: a height field, and its normal from derivatives.
#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct BumpRipple {
  float count = 3;
  float strength = 0.75f;

  Vec4 operator()(const Fragment& in) const {
    Float phase = tau * (1 - count * length(in.position) + in.time);
    Vec3 normal = normal_from_height(in, 0.01f * strength / count * (0.25f + 0.75f * cos(phase)));
    return surface_color(in, in.uv + Vec2(dot(normal, in.tangent), dot(normal, in.bitangent)));
  }
};

KILN_EFFECT(BumpRipple, "bump_ripple", "", PARAM(count, ""), PARAM(strength, ""));
