#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Lit {
  Color ambient{0.06, 0.07, 0.14};

  Vec4 operator()(const Fragment& in) const {
    Vec3 paint = surface_color(in).rgb();
    Vec3 color = paint * ambient.rgb();
    for (const Light& light : in.world->lights) {
      Incoming ray = incoming(light, in.position);
      Float facing = max(dot(in.normal, ray.direction), 0);
      Float unblocked = shadow(light, in);
      Vec3 received = light.color * light.intensity * ray.attenuation * facing * unblocked;
      WATCH(facing);
      WATCH(unblocked);
      color += paint * received;
    }
    return Vec4(color, 1);
  }
};

KILN_EFFECT(Lit, "lit", "Matte paint under lights", PARAM(ambient, "The light that comes from all around"));
