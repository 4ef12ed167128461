// How a surface reflects light, by the metallic-roughness model in appendix B of the glTF 2.0 specification.
#pragma once

#include "rasterizer/shading/geometric.hpp"
#include "rasterizer/shading/transcendental.hpp"

namespace kiln::glsl {

// A studio with a pale sky, a darker floor and two soft lamps, as a surface of this roughness blurs it.
inline Float studio_light(const Vec3& direction, const Float& roughness) {
  const Float blur = fma(roughness, roughness, 0.02f), sharpness = 1 / (blur + 0.1f);
  const Float above_horizon = clamp(direction.y * fma(sharpness, 1.5f, -0.4f), -1, 1);
  // A lamp is a cap on the sphere of directions.
  // As blur widens the cap it dims, so that its power stays the same.
  const auto lamp = [&](const vec3& centre) {
    const Float cap = saturate(fma(dot(direction, centre) - 1, sharpness, 1));
    return cap * cap * fma(cap, -2, 3);
  };
  const Float lamps = lamp({-0.48f, 0.6f, 0.64f}) + lamp({0.8f, 0.36f, -0.48f});
  return fma(lamps * sharpness, 0.14f, fma(above_horizon, 0.14f, 0.22f));
}

// Nearly the same as a matte surface sees it: the mean over the half of the sphere that it faces.
inline Float studio_irradiance(const Vec3& normal) { return dot(normal, vec3(0.02f, 0.15f, 0.01f)) + 0.25f; }

// One point of a surface, seen from one direction.
class Brdf {
 public:
  Brdf(const Vec3& base_color, const Float& metallic, const Float& roughness, const Vec3& normal,
       const Vec3& view)
      : diffuse_(base_color * (1 - metallic)),
        reflectance_(mix(0.04f, base_color, metallic)),
        normal_(normal),
        view_(view),
        // A perfect mirror would show a light as a point, which no pixel hits.
        roughness_(max(roughness, 0.05f)),
        alpha2_(roughness_ * roughness_ * (roughness_ * roughness_)),
        facing_(max(dot(normal, view), 1e-4f)),
        view_masking_(masking(facing_)) {}

  // The light sent to the viewer for a light of intensity 1 in this direction: π · BRDF · cosine.
  Vec3 reflect_light(const Vec3& to_light) const {
    // The halfway direction is to_light + view_. Carrying its squared length along saves normalising it.
    const Vec3 halfway = to_light + view_;
    const Float length2 = max(dot(halfway, halfway), 1e-8f), along_normal = dot(normal_, halfway);
    const Float cosine = max(dot(normal_, to_light), 0), aligned2 = min(along_normal * along_normal, length2);

    // How many microfacets point halfway (GGX), over how many of them hide each other (Smith).
    const Float spread = fma(aligned2, alpha2_ - 1, length2);
    const Float hiding = fma(cosine, view_masking_, facing_ * masking(cosine));
    const Float highlight = 0.5f * alpha2_ * (length2 * length2) / (spread * spread * hiding);

    // Every surface is a mirror at a grazing angle (Schlick).
    const Float grazing = saturate(fma(sqrt(length2), -0.5f, 1)), grazing2 = grazing * grazing;
    const Vec3 fresnel = mix(reflectance_, 1, grazing2 * grazing2 * grazing);
    return mix(diffuse_, highlight, fresnel) * cosine;
  }

  // The light sent to the viewer from the whole studio.
  Vec3 reflect_studio() const {
    // Karis's fit to the share of an even surrounding that is mirrored.
    const Float gloss = 1 - roughness_;
    const Float edge =
        fma(min(gloss * gloss, exp2(-9.28f * facing_)), gloss, fma(roughness_, -0.0275f, 0.0425f));
    const Float bias = fma(edge, 1.04f, fma(roughness_, 0.022f, -0.04f)), total = fma(roughness_, -0.55f, 1);
    // Light that bounces between microfacets is added back, or rough metal would be too dark.
    const Vec3 mirrored = fma(reflectance_, total - bias, bias) * fma(reflectance_, 1 / total - 1, 1);

    const Vec3 mirror_direction = fma(normal_, 2 * facing_, -view_);
    const Float matte_light = studio_irradiance(normal_);
    const Float glossy_light = mix(studio_light(mirror_direction, roughness_), matte_light, alpha2_);
    return mix(diffuse_ * matte_light, glossy_light, mirrored);
  }

 private:
  Float masking(const Float& cosine) const { return sqrt(fma(cosine * cosine, 1 - alpha2_, alpha2_)); }

  Vec3 diffuse_, reflectance_, normal_, view_;
  Float roughness_, alpha2_, facing_, view_masking_;
};

}  // namespace kiln::glsl
