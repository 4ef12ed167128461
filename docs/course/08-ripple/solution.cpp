#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Rings {
  vec3 center;
  float count = 3;
  float speed = 1;
  float strength = 0.012;
  float shine = 0.5;

  Vec4 operator()(const Fragment& in) const {
    Vec3 offset = in.position - center;
    Float r = length(offset);
    WATCH(r);

    Float slope = sin(tau * (speed * in.time - count * r));
    slope *= saturate(1 - r / 1.5);
    WATCH(slope);

    Vec2 outwards = normalize(Vec2(dot(offset, in.tangent), dot(offset, in.bitangent)));
    Vec2 shift = strength * slope * outwards;
    WATCH(shift);

    Vec4 paint = surface_color(in, in.uv - shift);
    Float tilt = slope * dot(outwards, vec2(0.6, -0.8));
    return Vec4(paint.rgb() * (1 + shine * tilt), paint.w);
  }
};

KILN_EFFECT(Rings, "rings", "Rings that bend a picture", PARAM(center, "Where they start"),
            PARAM(count, "Rings in each world unit", 0, 20), PARAM(speed, "Rings a second", -10, 10),
            PARAM(strength, "The largest shift, in UV", 0, 0.1),
            PARAM(shine, "How much slopes catch the light", 0, 1));
