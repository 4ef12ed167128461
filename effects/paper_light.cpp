// The sprite lighting of Paper Mario. A sprite's own silhouette, shifted away from the light, is laid over it
// as a shadow. What the shadow misses is a lit rim, with no normal map.
#include <kiln/effect.hpp>
using namespace kiln::glsl;
using namespace kiln::glsl::kit;

struct PaperLight {
  static constexpr SurfaceDefaults defaults{.alpha = Alpha::cutout, .cull = Cull::none};

  Color shadow_color{0.30f, 0.30f, 0.42f};
  float dampener = 12;
  vec2 min_offset{-0.06f, -0.06f};
  vec2 max_offset{0.06f, 0.06f};
  float blur = 1;
  float gradient_floor = 0.55f;
  float gradient_offset = 0.65f;
  float gradient_power = 2;
  float ambient_tint = 0;

  // The lamps, which are the point and spot lights, merged into one.
  struct Lamp {
    vec3 direction, color;
    float weight = 0;
  };
  Lamp lamp;
  vec2 shift;
  float from_front = 0;
  const Light* sun = nullptr;
  vec3 sunlight;
  float daylight = 0;
  float reach = 0;  // From the origin to a corner.

  Lamp merge_lamps(const Object& object, const vec3& front) const {
    Lamp in_front, behind;
    for (const Light& light : object.world->lights) {
      if (light.type == LightType::directional) continue;
      Incoming ray = incoming(light, object.placement.origin);
      float weight = uniform(saturate(2 * light.intensity * ray.attenuation) *
                             shadow_at(light, *object.world, object.placement.origin, reach));
      Lamp& sum = dot(uniform(ray.direction), front) > 0 ? in_front : behind;
      sum = {sum.direction + weight * uniform(ray.direction), sum.color + weight * light.color,
             sum.weight + weight};
    }
    const Lamp& sum = in_front.weight > 0 ? in_front : behind;  // A front light cancels the back lights.
    if (sum.weight == 0) return {};
    return {sum.direction / sum.weight, sum.color / sum.weight, saturate(sum.weight)};
  }

  // Daylight would hide the effect, so a scene without lights gets a lamp: its key light, moved behind the
  // sprite.
  static Lamp lamp_behind(const Light& key, const vec3& front) {
    return {-key.direction + front * (2 * min(dot(key.direction, front), 0.0f)), key.color, 1};
  }

  void prepare(Object& object) {
    SpriteAxes axes = sprite_axes(object);
    reach = length(object.placement.x + object.placement.y) / 2;
    const Light* first_sun = object.world->sun;
    bool has_no_lights = first_sun && first_sun->is_default;
    sun = has_no_lights ? nullptr : first_sun;
    lamp = has_no_lights ? lamp_behind(*first_sun, axes.front) : merge_lamps(object, axes.front);
    shift = clamp(vec2(dot(lamp.direction, axes.right), dot(lamp.direction, axes.up)) / dampener, min_offset,
                  max_offset);
    from_front = saturate(2 * dot(lamp.direction, axes.front));

    object.reads = surface_reads(object) | Reads::uv;
    if (sun) {
      sunlight = sun->color * sun->intensity;
      daylight = saturate(max(sunlight.x, max(sunlight.y, sunlight.z)));
      if (sun->shadow) object.reads |= Reads::position;
    }
  }

  Vec3 indoor_light(const Fragment& in) const {
    Float mask = lamp.weight;
    if (lamp.weight > 0 && from_front < 1) {
      Float silhouette = blurred_alpha(in.object->surface.texture, in.uv + shift, blur);
      WATCH(silhouette);
      mask *= saturate(1 - silhouette + from_front);
    }
    WATCH(mask);
    Float across = saturate(in.uv.x + (gradient_offset - 0.5f));
    Float gradient =
        mix(gradient_floor, 1, gradient_power == 2 ? across * across : pow(across, gradient_power));
    WATCH(gradient);
    vec3 ambient = shadow_color.rgb() * (1 + (lamp.color - 1) * (ambient_tint * lamp.weight));
    return mix(ambient * gradient, lamp.color, mask);
  }

  Vec4 operator()(const Fragment& in) const {
    Vec4 paper = surface_color(in);
    Float outdoors = sun ? daylight * shadow_at(*sun, in, reach) : 0;
    Vec3 light = sunlight;
    bool shows_alpha = in.object->surface.alpha != Alpha::opaque;
    if (When indoors{outdoors < 1 && paper.w > (shows_alpha ? 0 : -1), light}) {
      light = mix(indoor_light(in), sunlight, outdoors);
    }
    WATCH(light);
    return {paper.rgb() * light, paper.w};
  }
};

KILN_EFFECT(PaperLight, "paper_light", "A paper sprite that gets a bright rim from the lights behind it",
            PARAM(shadow_color, "The light on the sprite where no lamp reaches"),
            PARAM(dampener, "Divides the shift of the silhouette: more gives a thinner rim", 0.001f),
            PARAM(min_offset, "The furthest shift left and down, in cells", -1, 1),
            PARAM(max_offset, "The furthest shift right and up", -1, 1),
            PARAM(blur, "How far the silhouette is blurred, in texels", 0, 16),
            PARAM(gradient_floor, "The shadow's brightness at its dark side", 0, 1),
            PARAM(gradient_offset, "Moves the shadow's gradient along u", -2, 2),
            PARAM(gradient_power, "Above 1 widens the gradient's dark side", 0, 100),
            PARAM(ambient_tint, "How much the shadow takes on the lamps' colour", 0, 1));
