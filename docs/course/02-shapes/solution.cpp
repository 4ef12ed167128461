#include <kiln/effect.hpp>
using namespace kiln::glsl;

Float circle(Vec2 p, float radius) { return length(p) - radius; }

Float box(Vec2 p, vec2 half_size) {
  Vec2 beyond = abs(p) - half_size;
  return max(beyond.x, beyond.y);
}

struct Night {
  Vec4 operator()(const Fragment& in) const {
    Vec2 p = (in.frag_coord - in.resolution / 2) / in.resolution.y;
    float pixel = 1 / in.resolution.y;

    Float moon = circle(p - vec2(0.35, 0.15), 0.22);
    moon = max(moon, -circle(p - vec2(0.25, 0.2), 0.2));
    WATCH(moon);

    Float hill = circle(p - vec2(-0.3, -1.8), 1.55);
    Float tower = box(p - vec2(-0.4, -0.15), vec2(0.09, 0.2));
    Float dome = circle(p - vec2(-0.4, 0.05), 0.09);
    Float window = box(p - vec2(-0.4, -0.02), vec2(0.02, 0.04));
    Float land = min(hill, min(tower, dome));
    land = max(land, -window);
    WATCH(land);

    Vec3 color = mix(vec3(0.25, 0.06, 0.2), vec3(0.005, 0.01, 0.07), in.uv.y);
    color += vec3(0.2, 0.17, 0.15) * exp(-12 * max(moon, 0));
    color = mix(color, vec3(1.0, 0.9, 0.6), smoothstep(pixel, -pixel, moon));
    color = mix(color, vec3(0.004, 0.004, 0.015), smoothstep(pixel, -pixel, land));
    return Vec4(color, 1);
  }
};

KILN_EFFECT(Night, "night", "A tower under the moon");
