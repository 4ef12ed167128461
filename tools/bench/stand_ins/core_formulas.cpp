// The core formulas of three effects, for the workloads to use until effects/ has them.
#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Ripple {
  vec3 center;
  float count = 3, speed = 1, strength = 0.75f;

  void prepare(Object& object) { object.reads = surface_reads(object) | Reads::position | Reads::tangents; }

  Vec4 operator()(const Fragment& in) const {
    Vec3 offset = in.position - center;
    Float r = length(offset);
    Float slope = 0.015f * pi * strength * sin(tau * (1 + speed * in.time - count * r)) / max(r, 1e-9f);
    Vec2 q = slope * Vec2(dot(offset, in.tangent), dot(offset, in.bitangent));
    return surface_color(in, in.uv - q * inversesqrt(1 + dot(q, q)));
  }
};
KILN_EFFECT(Ripple, "ripple", "", PARAM(center, ""), PARAM(count, ""), PARAM(speed, ""), PARAM(strength, ""));

struct Key {
  float position = 0;
  Color color;
};
KILN_RECORD(Key, PARAM(position, ""), PARAM(color, ""));

struct GradientLambert {
  List<Key> ramp;
  float light_wrap = 0;

  void prepare(Object& object) { object.reads = surface_reads(object) | Reads::normal; }

  Vec4 operator()(const Fragment& in) const {
    Float s = saturate((light_wrap - dot(in.normal, in.world->sun->direction)) * (1 / (1 + light_wrap)));
    Vec3 light = ramp[0].color.xyz();
    for (int i = 1; i < ramp.size(); ++i) {
      light = mix(light, ramp[i].color.xyz(),
                  saturate((s - ramp[i - 1].position) * (1 / (ramp[i].position - ramp[i - 1].position))));
    }
    return surface_color(in) * Vec4(light, 1);
  }
};
KILN_EFFECT(GradientLambert, "gradient_lambert", "", PARAM(ramp, ""), PARAM(light_wrap, ""));

struct DirectionalSprite {
  static constexpr SurfaceDefaults defaults{
      .alpha = Alpha::cutout, .cull = Cull::none, .filter = Filter::nearest};
  bool moving = false;

  void prepare(Object& object) {
    kiln::Placement& p = object.placement;
    const vec3 e = object.world->camera.position - p.origin, up(0, 1, 0);
    const float ahead = dot(e * vec3(1, 0, 1), p.z), aside = dot(e, cross(p.z, up));
    const int view = std::abs(ahead) > std::abs(aside) ? (ahead > 0 ? 0 : 2) : (aside > 0 ? 1 : 3);
    object.surface.texture = object.surface.texture.cell(moving ? int(object.world->time * 8) : 0, view);
    p.z = normalize(e * vec3(1, 0, 1)) * length(p.z);
    p.x = cross(up, p.z);
    object.reads = surface_reads(object);
  }

  Vec4 operator()(const Fragment& in) const { return surface_color(in); }
};
KILN_EFFECT(DirectionalSprite, "directional_sprite", "", PARAM(moving, ""));
