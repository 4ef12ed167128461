// The paintings of Super Mario 64.
// Rings of a height field travel outwards, and their slope shifts the texture.
#include <kiln/effect.hpp>
using namespace kiln::glsl;
using namespace kiln::glsl::kit;

struct Hit {
  float time = 0;
  vec3 center;
};
KILN_RECORD(Hit, PARAM(time, "When it strikes"), PARAM(center, "Where; or give `pixel = [x, y]`"));

struct Ripple {
  vec3 center;
  float count = 3;
  float speed = 1;
  float strength = 0.75f;
  List<Hit> hits;
  float fade = 1.5f;
  float wavefront = 0;
  float falloff = 0;
  Optional<Rain> rain;
  float shine = 0;

  bool standing = true;

  void prepare(Object& object) {
    object.reads = surface_reads(object) | Reads::uv | Reads::position | Reads::tangents;
    standing = hits.empty() && !rain;
    // Pixels need not look at the hits before the first live one or after the last.
    const auto is_live = [&](const Hit& hit) { return left_of(hit, object.world->time) > 0; };
    for (; !hits.empty() && !is_live(hits[0]); --hits.count) ++hits.values;
    while (!hits.empty() && !is_live(hits[hits.size() - 1])) --hits.count;
  }

  // The share of a hit's strength that is left.
  float left_of(const Hit& hit, float time) const {
    return time < hit.time ? 0 : 1 - (time - hit.time) / fade;
  }

  // The height is strength/count · (0.25 + 0.75 cos φ). This is a hundredth of its slope, over r. Without the
  // hundredth the picture would dissolve.
  Float slope_over_r(const Float& r, const Float& cycles) const {
    Float phase = tau * fma(r, -count, cycles);
    WATCH(phase);
    return 0.01f * 1.5f * pi * strength * sin(phase) / max(r, 1e-20f);
  }

  // The slope along u and v of the rings that began at `middle`, `age` seconds ago.
  Vec2 rings(const Fragment& in, const vec3& middle, float age) const {
    Vec3 offset = in.position - middle;
    Float r = length(offset);
    WATCH(r);
    Float slope = slope_over_r(r, fract(speed * in.time));
    if (wavefront > 0) slope *= saturate((wavefront * age - r) * count);
    if (falloff > 0) slope *= saturate(fma(r, -1 / falloff, 1));
    return slope * Vec2(dot(offset, in.tangent), dot(offset, in.bitangent));
  }

  Vec2 raindrops(const Fragment& in, int layer) const {
    Vec2 point(dot(in.position, in.tangent), dot(in.position, in.bitangent));
    Rain::Drop drop = rain.value.drop(layer, point, in.time, fade);
    Float r = length(drop.offset);
    Float behind_front = saturate((drop.progress * rain.value.radius - r) * (4 * count));
    return slope_over_r(r, drop.progress * (speed * fade)) * behind_front * (1 - drop.progress) * drop.offset;
  }

  Vec2 shift_uv(const Fragment& in) const {
    Vec2 q = standing ? rings(in, center, in.time) : Vec2(0);
    for (const Hit& hit : hits) {
      if (float left = left_of(hit, in.time); left > 0) q += left * rings(in, hit.center, in.time - hit.time);
    }
    for (int layer = 0; rain && layer < rain.value.layers; ++layer) q += raindrops(in, layer);
    WATCH(q);

    // The bent normal is (−q, 1) made of length 1. Its sideways part moves the lookup.
    return q * (-1 / sqrt(1 + dot(q, q)));
  }

  Vec4 operator()(const Fragment& in) const {
    Vec2 uv = in.uv;
    WATCH(uv);
    Vec4 color = surface_color(in);
    if (shine == 0) return color;
    Float tilt_to_upper_left = dot(in.uv_shift, vec2(-0.6f, 0.8f));
    return {color.rgb() * max(fma(tilt_to_upper_left, 20 * shine, 1), 0), color.w};
  }
};

KILN_EFFECT(Ripple, "ripple", "Rings that travel across a picture and bend it",
            PARAM(center, "The point in the world from which the rings spread"),
            PARAM(count, "Rings in each world unit", 0, 1000), PARAM(speed, "Cycles a second", -1000, 1000),
            PARAM(strength, "How far the picture bends", -100, 100),
            PARAM(hits, "Strikes that replace the standing ripple"),
            PARAM(fade, "The seconds in which a hit or a raindrop dies away", 0.001f),
            PARAM(wavefront, "The speed at which the outermost ring spreads; 0 is everywhere at once", 0),
            PARAM(falloff, "The distance at which the rings have died away; 0 is never", 0),
            PARAM(rain, "Endless drops on a flat surface, which replace the standing ripple"),
            PARAM(shine, "Lightens slopes that face the upper left, and darkens the others", 0, 100));
