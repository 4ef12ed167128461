#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Paper {
  static constexpr SurfaceDefaults defaults{.alpha = Alpha::cutout, .cull = Cull::none};

  vec3 lamp;
  Color lamp_color{1.3, 1.1, 0.8};
  Color shadow_color{0.1, 0.11, 0.28};
  float rim_width = 0.05;

  Vec4 operator()(const Fragment& in) const {
    Vec4 paper = surface_color(in);

    vec3 to_lamp = normalize(lamp - in.object->placement.origin);
    Vec2 shift = rim_width * Vec2(dot(to_lamp, in.tangent), dot(to_lamp, in.bitangent));
    Float silhouette = surface_color(in, in.uv + shift).w;
    WATCH(silhouette);

    Float lit = 1 - silhouette;
    WATCH(lit);
    Vec3 light = mix(shadow_color.rgb(), lamp_color.rgb(), lit);
    return Vec4(paper.rgb() * light, paper.w);
  }
};

KILN_EFFECT(Paper, "paper", "A sprite with a lit rim", PARAM(lamp, "Where the lamp is"),
            PARAM(lamp_color, "Its light"), PARAM(shadow_color, "The light elsewhere"),
            PARAM(rim_width, "In UV", 0, 0.2));
