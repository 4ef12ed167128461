#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Mandelbrot {
  Vec4 operator()(const Fragment& in) const {
    Vec2 c = 2.4 * (in.frag_coord - in.resolution / 2) / in.resolution.y - vec2(0.6, 0);
    Vec2 z = Vec2(0);
    Float n = 0;
    for (Loop loop{200, z, n}; loop.next();) {
      loop.break_if(dot(z, z) > 256);
      z = Vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
      n += 1;
    }
    Float smooth_n = n - log2(log2(dot(z, z))) + 4;
    Vec3 color = 0.5 + 0.5 * cos(3 + 0.15 * smooth_n + vec3(0, 0.6, 1));
    return Vec4(select(n < 200, color * color, 0), 1);
  }
};

KILN_EFFECT(Mandelbrot, "mandelbrot", "The Mandelbrot set");
