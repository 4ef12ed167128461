// How much of a light reaches a point, and from where.
#pragma once

#include "rasterizer/core/shadow_map.hpp"
#include "rasterizer/core/sprite.hpp"
#include "rasterizer/shading/fragment.hpp"
#include "rasterizer/shading/geometric.hpp"
#include "rasterizer/simd/gather.hpp"

namespace kiln::glsl {

struct Incoming {
  Vec3 direction;     // Towards the light, of length 1.
  Float attenuation;  // By distance, range and cone; 1 for a directional light.
};

inline Incoming incoming(const Light& light, const Vec3& position) {
  if (light.type == LightType::directional) return {Vec3(-light.direction), 1};
  const Vec3 to_light = light.position - position;
  const Float distance2 = max(dot(to_light, to_light), 1e-30f);
  const Float closeness = inversesqrt(distance2);
  Incoming result{to_light * closeness, closeness * closeness};
  if (light.range > 0) {
    const Float reach2 = distance2 * (1 / (light.range * light.range));
    const Float window = saturate(1 - reach2 * reach2);
    result.attenuation *= window * window;
  }
  if (light.type == LightType::spot) {
    const float sharpness = 1 / max(light.cos_inner - light.cos_outer, 1e-6f);
    const Float cone = saturate((-dot(result.direction, light.direction) - light.cos_outer) * sharpness);
    result.attenuation *= cone * cone;
  }
  return result;
}

namespace detail {

// The share of the light that gets through a texel's blended layers, up to this depth.
[[gnu::noinline]] KILN_FLATTEN inline Float through_layers(const BlendedLayer* layers, Int next,
                                                           const Float& depth) {
  Float through = 1;
  for (Mask has_more = next > 0; simd::any_lane(has_more); next = select(has_more, next + 2, 0)) {
    const simd::LaneArray each(next);
    const simd::FourWords two = simd::load_four([&](int lane) { return layers + each[lane]; });
    const auto word = [&](int i) { return simd::from_bits(two.word[i]); };
    const Mask is_behind_first = word(0) < depth;
    has_more = is_behind_first && word(2) < depth;
    through = select(has_more, word(3), select(is_behind_first, word(1), through));
  }
  return through;
}

// The share of the 4×4 texels around `place` that do not hide the point, weighted like a tent so that edges
// are smooth. Its own surface comes nearer to the light on one side, by `slope` a texel,
// and must not count as hiding it.
template <bool has_layers>
Float unhidden_share(const ShadowMap& map, const Vec2& place, const Float& depth, const Vec2& slope) {
  const Vec2 corner = floor(place - 1.5f), f = place - 1.5f - corner;
  const simd::LaneArray first(clamp(Int(corner.y), 0, map.height - 4) * map.width +
                              clamp(Int(corner.x), 0, map.width - 4));
  const Vec2 weights[] = {1 - f, 2 - f, 1 + f, f};
  const Float depth_at_corner = depth - dot(slope, f + 1);
  Float hidden = 0;
  for (int row = 0; row < 4; ++row) {
    const simd::FourWords texels =
        simd::load_four([&](int lane) { return map.depths + first[lane] + row * map.width; });
    simd::FourWords first_layers;
    if constexpr (has_layers)
      first_layers =
          simd::load_four([&](int lane) { return map.first_layers + first[lane] + row * map.width; });
    const Float depth_in_row = fma(slope.y, row, depth_at_corner);
    Float in_row = 0;
    for (int i = 0; i < 4; ++i) {
      const Float own_depth = min(fma(slope.x, i, depth_in_row), depth);
      Float stopped = 0;
      if constexpr (has_layers)
        stopped = weights[i].x * (1 - through_layers(map.layers, first_layers.word[i], own_depth));
      in_row += select(simd::from_bits(texels.word[i]) < own_depth, weights[i].x, stopped);
    }
    hidden = fma(in_row, weights[row].y, hidden);
  }
  return saturate(1 - hidden / 16);
}

// Kept out of line, since most lights cast no shadow.
[[gnu::noinline]] KILN_FLATTEN inline Float look_up_shadow(const ShadowMap* map, const Vec3& from_camera,
                                                           const Vec3& normal) {
  Float lit = 1;
  for (Mask waiting = true; map && simd::any_lane(waiting); map = map->coarser) {
    Vec3 p = from_camera - map->eye;
    // The surface may bend within the filter's reach. Lifting the point off it makes up for that.
    // Moving it towards the light would too, but would part shadows from their objects' feet.
    const Float texel = map->perspective ? dot(p, map->forward) * map->texel_size : Float(map->texel_size);
    p += normal * (1.1f * texel);

    const Float depth = dot(p, map->forward);
    Vec2 offset(dot(p, map->across), dot(p, map->down));
    if (map->perspective) offset = offset * (1 / max(depth, 0));
    const vec2 middle = vec2(float(map->width), float(map->height)) * 0.5f;
    const Mask covered = waiting && abs(offset.x) < middle.x - 2 && abs(offset.y) < middle.y - 2;
    if (!simd::any_lane(covered)) continue;

    const Float facing = map->perspective ? -dot(normal, p) / depth : -dot(normal, map->forward);
    const Vec2 tilt = Vec2(dot(normal, map->across), dot(normal, map->down)) * map->texel_size;
    const Vec2 slope = tilt * (texel / max(facing, 0.05f));
    const Vec2 place = offset + middle;
    lit = select(covered,
                 map->layers ? unhidden_share<true>(*map, place, depth, slope)
                             : unhidden_share<false>(*map, place, depth, slope),
                 lit);
    waiting = waiting && !covered;
  }
  return lit;
}

struct SurfacePoint {
  Vec3 position, normal;
};

// A billboard turns to the light to cast its shadow, and so crosses the one that is seen. This slides a point
// of that one towards the light, until the other is behind or below it.
inline SurfacePoint clear_of_own_shadow(const Light& light, const Fragment& in) {
  const Placement& place = in.object->placement;
  const vec3 towards_light =
      light.type == LightType::directional ? -light.direction : light.position - place.origin;
  const Placement seen = face_camera({}, in.world->camera, place.facing),
                  cast = axes_facing_light(place.facing, towards_light);
  const Box& box = in.object->mesh->bounds;
  const auto reach = [&](const vec3& axis) {
    const vec3 steps(dot(place.x, axis), dot(place.y, axis), dot(place.z, axis));
    return dot(max(box.low * steps, box.high * steps), vec3(1));
  };
  const Vec3 ray = incoming(light, in.position).direction, offset = in.position - place.origin;
  const auto way_to = [&](float level, const vec3& axis) {
    return (level - dot(offset, axis)) / max(dot(ray, axis), 1e-6f);
  };
  const float top = reach(seen.y), margin = (top + reach(-seen.y)) / 8;
  const Float way = min(way_to(reach(seen.z), cast.z), way_to(top + margin, cast.y));
  return {in.position + ray * (in.object->surface.casts_shadows ? max(way, 0) : 0), cast.z};
}

// Where light grazes a coarse mesh, triangles turn away from it before their smooth normals do, and would
// shadow themselves in steps. There the point is taken from the curved surface that those normals suggest.
[[gnu::noinline]] KILN_FLATTEN inline SurfacePoint shadowed_point(const Light& light, const Fragment& in) {
  if (in.object->placement.facing != Billboard::none) return clear_of_own_shadow(light, in);
  const Float grazing = saturate(1.5f - 10 * dot(in.face_normal, incoming(light, in.position).direction));
  return {fma(in.bulge, grazing, in.position), mix(in.face_normal, in.normal, grazing)};
}

}  // namespace detail

// 0 in the light's shadow, 1 outside it, and between the two at its edge and behind glass. Always 1 for a
// light without shadows. Reads the fragment's position and normal.
inline Float shadow(const Light& light, const Fragment& in) {
  if (!light.shadow) return 1;
  const detail::SurfacePoint point = detail::shadowed_point(light, in);
  return detail::look_up_shadow(light.shadow, point.position - in.world->camera.position, point.normal);
}

// What incoming() and shadow() read of a fragment for this frame's lights.
inline Reads light_reads(const World& world) {
  for (const Light& light : world.lights) {
    if (light.type != LightType::directional || light.shadow) return Reads::position | Reads::normal;
  }
  return Reads::normal;
}

}  // namespace kiln::glsl
