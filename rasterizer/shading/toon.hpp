// Pieces of stylised lighting: highlights with a drawn edge, and regions with a shadow colour of their own.
#pragma once

#include "rasterizer/shading/declare.hpp"
#include "rasterizer/shading/geometric.hpp"

namespace kiln::glsl::kit {

// The brightness that the eye sees in a linear colour.
template <class T>
T luminance(const Vector<T, 3>& color) {
  return dot(color, vec3(0.2126f, 0.7152f, 0.0722f));
}

// A patch of added light.
struct Highlight {
  Color color{0, 0, 0};
  float size = 0.25f;
  float softness = 0.1f;  // The share of its size over which it fades.

  explicit operator bool() const { return color.rgb() != vec3(0); }

  Vec3 at(const Float& distance_from_middle) const {
    return (1 - smoothstep(size * (1 - softness), size, distance_from_middle)) * (color.rgb() * color.w);
  }
  // Where the surface mirrors the light towards the camera.
  Vec3 specular(const Fragment& in, const vec3& to_light) const {
    return at(distance(in.normal, normalize(in.view + to_light)));
  }
  // Where the surface turns away from the camera.
  Vec3 rim(const Fragment& in) const { return at(dot(in.normal, in.view)); }
};

// A box along the world's axes, grown by a radius. With no size it is a sphere.
struct Zone {
  vec3 center;
  Color color{0, 0, 0};
  vec3 size;
  float radius = 0;
  float fade = 1;

  // 1 inside, and 0 from `fade` outside.
  Float weight(const Vec3& position) const {
    const Float outside = length(max(abs(position - center) - size / 2, 0));
    return 1 - smoothstep(radius, radius + fade, outside);
  }
};
KILN_RECORD(Zone, PARAM(center, "The zone's middle"), PARAM(color, "Its shadow colour; alpha weakens it"),
            PARAM(size, "The sides of a box", 0), PARAM(radius, "Grows the box; alone, it makes a sphere", 0),
            PARAM(fade, "The distance outside over which the tint fades", 0));

// Moves `light` towards the colour of each zone that holds the position, by `amount`. Later zones lie on top.
inline Vec3 tinted_by_zones(Vec3 light, const List<Zone>& zones, const Vec3& position, const Float& amount) {
  for (const Zone& zone : zones)
    light = mix(light, zone.color.rgb(), zone.weight(position) * amount * zone.color.w);
  return light;
}

}  // namespace kiln::glsl::kit
