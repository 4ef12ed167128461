#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Toon {
  Color dark{0.03, 0.03, 0.25};
  Color middle{0.7, 0.15, 0.35};
  Color bright{1.0, 0.95, 0.75};
  float light_wrap = 1;

  Vec3 ramp(Float s) const {
    Vec3 lower = mix(dark.rgb(), middle.rgb(), smoothstep(0.2, 0.6, s));
    return mix(lower, bright.rgb(), smoothstep(0.6, 1.0, s));
  }

  Vec4 operator()(const Fragment& in) const {
    vec3 to_sun = in.world->sun ? -in.world->sun->direction : vec3(0, 1, 0);
    Float cosine = dot(in.normal, to_sun);
    WATCH(cosine);

    Float s = saturate((cosine + light_wrap) / (1 + light_wrap));
    s = min(floor(5 * s), 4) / 4;
    WATCH(s);

    Vec3 light = ramp(s);
    WATCH(light);
    return Vec4(surface_color(in).rgb() * light, 1);
  }
};

KILN_EFFECT(Toon, "toon", "The angle to the sun picks a colour", PARAM(dark, "In shadow"),
            PARAM(middle, "Where the light grazes"), PARAM(bright, "Facing the sun"),
            PARAM(light_wrap, "How far light reaches round the back", 0, 1));
