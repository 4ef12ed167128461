#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Sea {
  float period = 4;

  Vec4 operator()(const Fragment& in) const {
    Vec2 p = (in.frag_coord - in.resolution / 2) / in.resolution.y;
    float pixel = 1 / in.resolution.y;
    float angle = tau * in.time / period;

    vec2 sun = 0.3 * vec2(cos(angle), sin(angle));
    Vec3 color = mix(vec3(1.3, 0.35, 0.1), vec3(0.15, 0.08, 0.35), in.uv.y);
    color = mix(color, vec3(1.0, 0.9, 0.5), smoothstep(pixel, -pixel, distance(p, sun) - 0.13));

    for (int i = 0; i < 4; ++i) {
      Float wave = sin((16 - 3 * i) * p.x - angle + 2 * i);
      WATCH(wave);
      Float surface = -0.05 - 0.11 * i + 0.012 * (i + 1) * wave;
      vec3 water = mix(vec3(0.1, 0.3, 0.5), vec3(0.005, 0.02, 0.1), sqrt(i / 3.0));
      color = mix(color, water, smoothstep(pixel, -pixel, p.y - surface));
    }
    return Vec4(color, 1);
  }
};

KILN_EFFECT(Sea, "sea", "Waves under the sun", PARAM(period, "The seconds in one loop", 0.1, 60));
