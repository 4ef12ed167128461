// Soft round shadows, cast straight down. As the next_pass of the ground's material, they follow its every
// step and slope. With no casters, the effect draws one blob across its own mesh,
// which is cheap enough for a crowd.
#include <kiln/effect.hpp>
using namespace kiln::glsl;
using namespace kiln::glsl::kit;

struct BlobShadow {
  static constexpr SurfaceDefaults defaults{.alpha = Alpha::blend, .casts_shadows = false};

  List<vec3> casters;
  float radius = 0.5f;
  float reach = 4;
  float softness = 0.6f;
  Color color{0, 0, 0, 0.6f};

  void prepare(Object& object) {
    object.reads = casters.empty() ? Reads::uv : Reads::position | Reads::normal;
    object.smooths_discards = softness == 0 || object.surface.alpha != Alpha::blend;
    const auto is_above = [&](const vec3& caster) {
      return may_touch(object, caster, vec3(radius, reach + radius, radius) + object.surface.tricks.wobble);
    };
    object.visible = casters.empty() || std::any_of(casters.begin(), casters.end(), is_above);
  }

  Vec4 operator()(Fragment& in) const {
    Float lit = casters.empty() ? 1 - soft_disc(2 * in.uv - 1, softness) : 1;
    for (const vec3& caster : casters) lit *= 1 - blob_shadow(in, caster, radius, reach, softness);
    WATCH(lit);
    in.discard(lit == 1);
    return {color.rgb(), color.w * (1 - lit)};
  }
};

KILN_EFFECT(BlobShadow, "blob_shadow", "Soft round shadows beneath objects; use it as the ground's next_pass",
            PARAM(casters, "The points that cast one; usually `{ follow = \"player\" }`"),
            PARAM(radius, "Of each blob, in world units", 0.001f),
            PARAM(reach, "The height above a surface at which a caster's blob has faded away", 0.001f),
            PARAM(softness, "The share of the radius that fades", 0, 1),
            PARAM(color, "The colour in a blob's middle"));
