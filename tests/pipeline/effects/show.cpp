// Effects that show what the pipeline tells a fragment.
#include <kiln/effect.hpp>
using namespace kiln::glsl;

// A wave, so that an error of 0.01 shows in the bytes however large the value is.
static Vec4 show(const Vec3& value) { return Vec4(0.6f + 0.4f * sin(4 * value), 1); }

// Each asks for no more than it shows, so an attribute that works only beside another is caught.
#define SHOW(Functor, name, needs, value)                             \
  struct Functor {                                                    \
    void prepare(Object& object) { object.reads = needs; }            \
    Vec4 operator()(const Fragment& in) const { return show(value); } \
  };                                                                  \
  KILN_EFFECT(Functor, name, "Shows " #value)

SHOW(ShowPosition, "show_position", Reads::position, in.position);
SHOW(ShowNormal, "show_normal", Reads::normal, in.normal);
SHOW(ShowUv, "show_uv", Reads::uv, Vec3(in.uv, 0));
SHOW(ShowUv2, "show_uv2", Reads::uv2, Vec3(in.uv2, 0));
SHOW(ShowColor, "show_color", Reads::color, in.color.xyz());
SHOW(ShowFragCoord, "show_frag_coord", Reads::frag_coord | Reads::position, Vec3(in.frag_coord, in.depth));
SHOW(ShowDerivatives, "show_derivatives", Reads::uv | Reads::derivatives,
     Vec3(dFdx(in.uv.x), dFdy(in.uv.y), dFdy(in.uv.x)));

struct EveryThirdColumn {
  Vec4 operator()(Fragment& in) const {
    in.discard(mod(in.frag_coord.x, 3) > 1);
    return Vec4(1);
  }
};
KILN_EFFECT(EveryThirdColumn, "every_third_column", "White, and discards the two columns between");

// Numbers on which processors disagree unless told what to do.
struct EdgeCases {
  Vec4 operator()(const Fragment& in) const {
    const Float denormal = in.uv.x * 1e-30f * 1e-9f;
    const Float not_a_number = sqrt(in.uv.y - 0.5f);
    const Float infinite = (in.uv.y - 0.5f) / floor(2 * in.uv.x);
    return Vec4(denormal * 1e30f * 1e9f, not_a_number, infinite, 1);
  }
};
KILN_EFFECT(EdgeCases, "edge_cases", "Denormal numbers, NaN and infinity");

// Both keep the disc of radius 0.4 in the middle of the UVs, in the surface's colour.
struct DiscByDiscard {
  Vec4 operator()(Fragment& in) const {
    const Mask outside = length(in.uv - 0.5f) > 0.4f;
    in.discard(outside);
    return select(outside, Vec4(1, 0, 1, 1), in.color);
  }
};
KILN_EFFECT(DiscByDiscard, "disc_by_discard", "A disc, with magenta in what is discarded");

struct DiscByAlpha {
  Vec4 operator()(const Fragment& in) const { return Vec4(in.color.rgb(), step(length(in.uv - 0.5f), 0.4f)); }
};
KILN_EFFECT(DiscByAlpha, "disc_by_alpha", "A disc, for a cutout");

struct AddQuarter {
  Vec4 operator()(const Fragment& in) const { return Vec4(surface_color(in).rgb() + 0.25f, 1); }
};
KILN_EFFECT(AddQuarter, "add_quarter", "The surface's colour, a little brighter");
