// The stylised shading of VALORANT and Team Fortress 2: Lambert's cosine picks a colour from a gradient.
#include <kiln/effect.hpp>
using namespace kiln::glsl;
using namespace kiln::glsl::kit;

struct GradientLambert {
  List<RampKey> ramp = black_to_white;
  float light_wrap = 0;
  float offset = 0;
  float power = 1;
  int bands = 0;
  float lowest = 0, highest = 1;
  Optional<vec3> light_direction;
  Texture ramp_image;
  int ramp_row = 0;
  Optional<int> max_lights;
  Highlight specular, rim;
  float flash = 0;
  Color flash_color{1, 1, 1};
  List<Zone> zones;

  vec3 to_sun;  // Zero if there is none.
  OtherLights others;
  const Light* shadow_caster = nullptr;
  bool has_extras = false;

  Complaint check(const Surface&) const {
    if (!is_ramp(ramp)) return {"'ramp' needs at least one key, and its positions must not fall"};
    if (ramp_image && ramp_row >= int(textureSize(ramp_image).y))
      return {"'ramp_row' is below the image's last row"};
    if (lowest > highest) return {"'floor' is above 'ceiling'"};
    if (light_direction && light_direction.value == vec3(0)) return {"'light_direction' has no length"};
    return {};
  }

  void prepare(Object& object) {
    const Light* sun = object.world->sun;
    to_sun = -normalize(light_direction.value_or(sun ? sun->direction : vec3(0)));
    others = OtherLights(object, max_lights);
    if (sun && sun->shadow) shadow_caster = sun;
    has_extras = specular || rim || flash > 0;

    object.reads = surface_reads(object) | light_reads(*object.world);
    if (specular || rim) object.reads |= Reads::view;
    if (!zones.empty()) object.reads |= Reads::position;
  }

  Vec3 gradient(const Float& s) const {
    return ramp_image ? ramp_color(ramp_image, ramp_row, s) : ramp_color(ramp, s);
  }

  // From the cosine to a place on the ramp.
  Float shape(const Float& cosine) const {
    float scale = 1 / (1 + light_wrap);
    Float s = saturate(fma(cosine, scale, light_wrap * scale + offset));
    if (power != 1) s = power == 2 ? s * s : pow(s, power);
    if (bands >= 2) s = banded(s, bands);
    return clamp(s, lowest, highest);
  }

  // 1 at the ramp's shadow end and 0 at its lit end. It goes by the colour, so that a flat band stays flat.
  Float darkness(const Vec3& light) const {
    Float lit = luminance(gradient(highest));
    return saturate((lit - luminance(light)) / (lit - luminance(gradient(lowest))));
  }

  Vec4 operator()(const Fragment& in) const {
    Float cosine = dot(in.normal, to_sun);
    // A cast shadow is as dark as the side where the sun sets, which keeps the wrapped light beyond it.
    Float sunlit = shadow_caster ? shadow(*shadow_caster, in) : 1;
    if (shadow_caster) cosine = min(cosine, cosine * sunlit);
    WATCH(cosine);
    Float s = shape(cosine);
    WATCH(s);
    Vec3 light = gradient(s);
    if (!zones.empty()) light = tinted_by_zones(light, zones, in.position, darkness(light));

    // The other lights skip the ramp, or its shadow colour would count twice.
    for (int i = 0; i < others.size(); ++i) {
      const Light& other = others.at(*in.world, i);
      Incoming ray = incoming(other, in.position);
      Float strength = ray.attenuation * saturate(dot(in.normal, ray.direction)) * shadow(other, in);
      light = fma(strength, other.color * other.intensity, light);
    }
    WATCH(light);

    Vec4 surface = surface_color(in);
    Vec3 color = surface.rgb() * light;
    if (has_extras) {
      if (specular) color += specular.specular(in, to_sun) * select(cosine > 0, sunlit, 0);
      if (rim) color += rim.rim(in);
      color = mix(color, flash_color.rgb(), flash);
    }
    return {color, surface.w};
  }
};

KILN_EFFECT(GradientLambert, "gradient_lambert",
            "Stylised shading: the angle to the sun picks a colour from a ramp",
            PARAM(ramp, "The colours from shadow to light, in rising order"),
            PARAM(light_wrap, "How far light reaches round the back; 1 is all the way", 0, 100),
            PARAM(offset, "Added to the place on the ramp", -1, 1),
            PARAM(power, "Above 1 widens the shadow", 0, 100),
            PARAM(bands, "From 2, cuts the ramp into this many flat steps", 0, 256),
            NAMED_PARAM("floor", lowest, "The lowest place on the ramp that is used", 0, 1),
            NAMED_PARAM("ceiling", highest, "The highest", 0, 1),
            PARAM(light_direction, "The way the light travels, in place of the sun's"),
            PARAM(ramp_image, "An image with a ramp in each row, in place of `ramp`"),
            PARAM(ramp_row, "Which row, from the top", 0, 16384),
            PARAM(max_lights, "Of the lights other than the sun, use only this many: the nearest", 0,
                  OtherLights::most_nearest),
            NAMED_PARAM("specular", specular.color, "The colour of the sun's highlight; black is none"),
            NAMED_PARAM("specular_size", specular.size, "Its radius on a sphere of radius 1", 0, 2),
            NAMED_PARAM("specular_softness", specular.softness, "The share of it that fades", 0, 1),
            NAMED_PARAM("rim", rim.color, "The colour of the light along the silhouette; black is none"),
            NAMED_PARAM("rim_size", rim.size, "It covers where the cosine to the camera is below this", 0, 1),
            NAMED_PARAM("rim_softness", rim.softness, "The share of it that fades", 0, 1),
            PARAM(flash, "Mixes the whole surface towards `flash_color`", 0, 1),
            PARAM(flash_color, "The colour of a hit"),
            PARAM(zones, "Regions that tint the shadow end of the ramp"));
