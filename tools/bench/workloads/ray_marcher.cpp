// A user's shader that is all arithmetic. glsl/effects/ray_marcher.glsl is the same, line for line.
#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct RayMarcher {
  static Float smooth_min(Float a, Float b) {
    Float h = max(0.4f - abs(a - b), 0) * 2.5f;
    return min(a, b) - 0.1f * h * h;
  }

  // A field of rings, each with a ball bobbing through it, above a floor.
  static Float scene(Vec3 p, float time) {
    Vec3 q(mod(p.x + 2, 4) - 2, p.y, mod(p.z + 2, 4) - 2);
    Float ring = length(Vec2(length(q.xz()) - 0.9f, q.y - 0.8f)) - 0.2f;
    Float ball = length(q - Vec3(0, 0.5f + 0.3f * time, 0)) - 0.55f;
    return min(smooth_min(ring, ball), p.y + 0.05f * sin(2 * p.x) * sin(2 * p.z));
  }

  Vec4 operator()(const Fragment& in) const {
    Vec2 screen = (2 * in.frag_coord - in.resolution) / in.resolution.y;
    Vec3 origin(in.time - 1.5f, 3, 6);
    Vec3 ray = normalize(Vec3(screen.x, screen.y - 0.7f, -1.8f));

    Float t = 0;
    for (Loop march{80, t}; march.next();) {
      Float d = scene(origin + t * ray, in.time);
      march.break_if(d < 0.001f * t || t > 30);
      t += d;
    }

    Vec3 p = origin + t * ray;
    Float here = scene(p, in.time);
    Vec3 normal = normalize(Vec3(scene(p + Vec3(0.01f, 0, 0), in.time), scene(p + Vec3(0, 0.01f, 0), in.time),
                                 scene(p + Vec3(0, 0, 0.01f), in.time)) -
                            here);

    Vec3 sun(0.48f, 0.8f, 0.36f);
    Float lit = 1, s = 0.1f;
    for (Loop shadow{24, lit, s}; shadow.next();) {
      Float d = scene(p + s * sun, in.time);
      lit = min(lit, 8 * d / s);
      shadow.break_if(lit < 0 || s > 3);
      s += max(d, 0.05f);
    }

    Vec3 albedo = 0.55f + 0.35f * cos(2 * p.y + Vec3(0, 2, 4));
    Vec3 color = albedo * (0.15f + saturate(lit) * saturate(dot(normal, sun)));
    return Vec4(mix(color, Vec3(0.5f, 0.7f, 0.9f), smoothstep(8, 28, t)), 1);
  }
};

KILN_EFFECT(RayMarcher, "ray_marcher", "Rings and balls, by sphere tracing");
