// glTF's metallic-roughness material, lit by the scene's lights and by a built-in studio.
#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Standard {
  float metallic = 0;
  float roughness = 0.5f;
  Texture metallic_roughness_map;
  Texture normal_map;
  float normal_scale = 1;
  Texture occlusion_map;
  float occlusion_strength = 1;
  Color emissive{0, 0, 0};
  float emissive_strength = 1;
  Texture emissive_map;
  float environment = 1;
  Color environment_color{1, 1, 1};

  void prepare(Object& object) {
    object.reads = surface_reads(object) | light_reads(*object.world) | Reads::view |
                   texture_reads(metallic_roughness_map) | texture_reads(normal_map) |
                   texture_reads(occlusion_map) | texture_reads(emissive_map);
    if (normal_map) object.reads |= Reads::tangents;
  }

  auto maps() const {
    return std::array{&metallic_roughness_map, &normal_map, &occlusion_map, &emissive_map};
  }

  // The map tilts the normal towards growing u and v. From behind, a bump is a dent.
  Vec3 mapped_normal(const Fragment& in) const {
    const Vec3 tilt = 2 * texture(normal_map, in).xyz() - 1;
    const Float scale = select(in.front_facing, normal_scale, -normal_scale);
    const Vec3 sideways = (tilt.x * in.tangent + tilt.y * in.bitangent) * scale;
    // Tangents that come from one flat triangle lean on a curved surface; the dot product takes that out.
    return normalize(sideways + (tilt.z - dot(sideways, in.normal)) * in.normal);
  }

  Vec4 operator()(const Fragment& in) const {
    const Vec4 base = surface_color(in);
    const Vec4 finish = texture(metallic_roughness_map, in);
    const Vec3 normal = normal_map ? mapped_normal(in) : in.normal;
    const Brdf brdf(base.xyz(), saturate(metallic * finish.z), saturate(roughness * finish.y), normal,
                    in.view);
    WATCH(base);
    WATCH(normal);

    const Float occlusion = mix(1, texture(occlusion_map, in).x, occlusion_strength);
    const Vec3 ambient = brdf.reflect_studio() * occlusion * (environment_color.xyz() * environment);
    WATCH(ambient);

    Vec3 direct(0);
    for (const Light& light : in.world->lights) {
      const Incoming ray = incoming(light, in.position);
      if (When lit{ray.attenuation > 0 && dot(normal, ray.direction) > 0, direct}) {
        const Float strength = ray.attenuation * shadow(light, in);
        direct += brdf.reflect_light(ray.direction) * strength * (light.color * light.intensity);
      }
    }
    WATCH(direct);

    const Vec3 glow = texture(emissive_map, in).xyz() * (emissive.xyz() * emissive_strength);
    return {ambient + direct + glow, base.w};
  }
};

KILN_EFFECT(Standard, "standard", "Physically based shading: glTF's metallic-roughness material",
            PARAM(metallic, "0 for paint or plastic, 1 for bare metal", 0, 1),
            PARAM(roughness, "0 for a mirror, 1 for a matte surface", 0, 1),
            DATA_PARAM(metallic_roughness_map, "Green multiplies roughness, and blue multiplies metallic"),
            DATA_PARAM(normal_map, "Normals, with red along u and green along v"),
            PARAM(normal_scale, "Multiplies the normal map's tilt", -10, 10),
            DATA_PARAM(occlusion_map, "Red is how much of the environment's light arrives"),
            PARAM(occlusion_strength, "How much the occlusion map counts", 0, 1),
            PARAM(emissive, "The light that the surface gives off"),
            PARAM(emissive_strength, "Multiplies emissive", 0, 1000),
            PARAM(emissive_map, "Multiplies emissive"),
            PARAM(environment, "The brightness of the built-in studio; 0 leaves the scene's lights alone", 0,
                  10),
            PARAM(environment_color, "The colour of the studio's light"));
