#include <kiln/effect.hpp>
using namespace kiln::glsl;

Float smooth_min(Float a, Float b, float k) {
  Float h = max(k - abs(a - b), 0) / k;
  return min(a, b) - h * h * k / 4;
}

Float scene(Vec3 p, float time) {
  Float ball = length(p - vec3(0, 1.05 + 0.3 * cos(2 * time), 0)) - 0.6;
  Float ring = length(Vec2(length(p.xz()) - 0.9, p.y - 0.35)) - 0.3;
  return min(p.y, smooth_min(ball, ring, 0.6));
}

Float march(Vec3 origin, Vec3 direction, float time) {
  Float t = 0;
  for (Loop loop{150, t}; loop.next();) {
    Float gap = scene(origin + t * direction, time);
    loop.break_if(gap < 0.001 || t > 20);
    t += gap;
  }
  return t;
}

struct RayMarcher {
  Vec4 operator()(const Fragment& in) const {
    Vec2 uv = (in.frag_coord - in.resolution / 2) / in.resolution.y;
    vec3 eye = vec3(0, 2, 5), sun = normalize(vec3(-0.7, 0.8, 0.5)), sky = vec3(0.45, 0.6, 0.9);
    Vec3 ray = normalize(Vec3(uv.x, uv.y - 0.35, -1.5));
    Float t = march(eye, ray, in.time);
    Vec3 color = sky;
    if (When hit{t < 20, color}) {
      Vec3 p = eye + t * ray;
      vec2 e = vec2(0.001, 0);
      Vec3 n = normalize(
          Vec3(scene(p + e.xyy(), in.time), scene(p + e.yxy(), in.time), scene(p + e.yyx(), in.time)) -
          scene(p, in.time));
      Vec3 paint =
          select(p.y < 0.01, Vec3(0.3 + 0.3 * mod(floor(p.x) + floor(p.z), 2)), vec3(0.9, 0.2, 0.06));
      Float lit = max(dot(n, sun), 0) * step(20, march(p + 0.01 * n, sun, in.time));
      color = paint * (lit + sky * (0.25 + 0.15 * n.y)) + lit * pow(max(dot(reflect(ray, n), sun), 0), 30);
      color = mix(color, sky, smoothstep(5, 20, t));
    }
    return Vec4(color, 1);
  }
};

KILN_EFFECT(RayMarcher, "ray_marcher", "A ball that melts into a ring");
