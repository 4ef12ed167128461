// The hidden platforms of Super Mario Galaxy:
// a surface shows only inside a sphere, with a band around the edge.
#include <kiln/effect.hpp>
using namespace kiln::glsl;
using namespace kiln::glsl::kit;

struct Reveal {
  static constexpr SurfaceDefaults defaults{.alpha = Alpha::blend};

  vec3 center;
  float radius = 10;
  float outline_width = 3;
  Color outline_color{1, 1, 0};
  Color hidden_color{0, 0, 0, 0};
  List<float> berries;
  float duration = 10;
  float softness = 0;

  void prepare(Object& object) {
    object.reads = surface_reads(object) | Reads::position;
    if (object.world->samples > 1) object.reads |= Reads::derivatives;

    // The whole pattern shrinks, so that no disc of outline is left at the end.
    float size = berries.empty() ? 1 : 0;
    for (float eaten : berries) {
      if (float age = object.world->time - eaten; age >= 0) size = max(size, 1 - age / duration);
    }
    radius *= size;
    outline_width *= size;
    softness *= size;

    if (hidden_color.w == 0)
      object.visible =
          may_touch(object, center, vec3(radius + outline_width + softness + object.surface.tricks.wobble));
    // Blending is slower than keeping or discarding, so it is used only when something can be translucent.
    if (object.surface.alpha == Alpha::blend && is_solid(object)) object.surface.alpha = Alpha::opaque;
    if (softness > 0 || fract(hidden_color.w) > 0 || fract(outline_color.w) > 0)
      object.surface.alpha = Alpha::blend;
    object.smooths_discards = softness == 0 && (hidden_color.w == 0 || outline_color.w == 0);
  }

  // How far each pixel is outside the sphere, and outside the band, from 0 to 1.
  Vec2 shares_outside(const Fragment& in) const {
    Vec3 offset = in.position - center;
    Float d_squared = dot(offset, offset);
    WATCH(d_squared);
    vec2 edges(radius, radius + outline_width);
    if (softness > 0) return smoothstep(-softness / 2, softness / 2, sqrt(d_squared) - edges);

    // Comparing squares saves a square root.
    Vec2 beyond = d_squared - edges * edges, outside = step(0, beyond);
    if (in.world->samples == 1) return outside;
    // Where triangles have smooth edges, these fade over a pixel. kiln smooths the edge of a discard by
    // itself.
    Float pixel = fwidth(d_squared);
    if (When near_edge{min(abs(beyond.x), abs(beyond.y)) < pixel, outside}) {
      Vec2 smooth = saturate(beyond * (1 / pixel) + 0.5f);
      if (hidden_color.w > 0 || (outline_width > 0 && outline_color.w > 0)) outside.x = smooth.x;
      if (hidden_color.w > 0) outside.y = smooth.y;
    }
    return outside;
  }

  Vec4 operator()(Fragment& in) const {
    Vec2 outside = shares_outside(in);
    Vec4 color = select(outside.y < 1, Vec4(outline_color), Vec4(hidden_color));
    if (When inside{outside.x < 1, color}) color = surface_color(in);
    // Each colour counts by its alpha, so that a transparent one leaves no dark fringe.
    if (When on_edge{dot(outside, 1 - outside) > 0, color}) {
      const auto weighted = [](const Vec4& part, const Float& share) {
        return Vec4(part.rgb(), 1) * (part.w * share);
      };
      Float hidden = min(outside.y, outside.x);
      Vec4 sum = weighted(color, 1 - outside.x) + weighted(outline_color, outside.x - hidden) +
                 weighted(hidden_color, hidden);
      color = {sum.rgb() * (1 / max(sum.w, 1e-20f)), sum.w};
    }
    WATCH(color);
    in.discard(color.w == 0);  // What is hidden writes no depth, and so hides nothing.
    return color;
  }
};

KILN_EFFECT(Reveal, "reveal", "Shows a surface only near a point, with an outline at the edge",
            PARAM(center, "The middle of the sphere; usually `{ follow = \"player\" }`"),
            PARAM(radius, "The surface shows within this distance", 0),
            PARAM(outline_width, "The width of the band outside the radius", 0),
            PARAM(outline_color, "The band's colour"),
            PARAM(hidden_color, "The colour beyond the band; a translucent one makes a ghost"),
            PARAM(berries, "Times at which the radius jumps to full and starts to shrink"),
            PARAM(duration, "The seconds in which it shrinks to nothing", 0.001f),
            PARAM(softness, "The width over which each edge is blurred", 0));
