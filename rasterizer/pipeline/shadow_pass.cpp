#include "rasterizer/pipeline/shadow_pass.hpp"

#include <algorithm>

#include "rasterizer/core/shadow_map.hpp"
#include "rasterizer/pipeline/shadow_fit.hpp"

namespace kiln {
namespace {

struct OwnedMap {
  Grid<float> depths;
  ShadowMap map;
};

bool wants_map(const Light& light) { return light.casts_shadows && light.type != LightType::point; }

std::vector<SeenPoint> sample_view(Renderer& renderer, DrawList& list) {
  constexpr int samples_across = 128;
  const int width = list.width, height = list.height,
            step = std::max(std::max(width, height) / samples_across, 1);
  list.width = (width + step - 1) / step;
  list.height = (height + step - 1) / step;
  Grid<float> distances;
  renderer.map_distances(list, distances);
  list.width = width;
  list.height = height;
  return seen_points(list, distances);
}

// Both sides of a surface block light.
// Shells that show only their inside, such as skies and outlines, do not.
void keep_casters(DrawList& list) {
  std::erase_if(list.draws, [&](const Draw& draw) {
    const Surface& surface = list.materials[draw.material].surface;
    return !surface.casts_shadows || draw.is_backdrop || surface.cull == Cull::front ||
           draw.mesh->arrays().triangle_count == 0;
  });
  for (DrawMaterial& material : list.materials) {
    material.surface.cull = Cull::none;
    material.surface.tricks.snap = 0;  // The light's pixels are not the camera's.
  }
}

std::shared_ptr<OwnedMap> draw_map(Renderer& renderer, DrawList& casters, const ShadowView& from,
                                   const glm::dvec3& camera_position) {
  casters.view = from.view;
  casters.width = from.width;
  casters.height = from.height;
  auto owned = std::make_shared<OwnedMap>();
  renderer.map_distances(casters, owned->depths);
  const auto column = [&](int i) { return glm::dvec3(from.view.camera_to_world[i]); };
  owned->map = {.eye = to_float(column(3) - camera_position),
                .across = to_float(column(0) / from.texel_size),
                .down = to_float(-column(1) / from.texel_size),
                .forward = to_float(-column(2)),
                .perspective = !from.view.orthographic,
                .texel_size = float(from.texel_size),
                .width = from.width,
                .height = from.height,
                .depths = owned->depths.pixels.data()};
  return owned;
}

}  // namespace

bool needs_shadow_maps(const DrawList& list) {
  return std::any_of(list.lights.begin(), list.lights.end(), wants_map);
}

DrawList with_shadow_maps(Renderer& renderer, const DrawList& list) {
  DrawList result = list;
  for (Light& light : result.lights) light.casts_shadows = false;
  DrawList casters = result;
  casters.samples = 1;
  const std::vector<SeenPoint> seen = sample_view(renderer, casters);
  keep_casters(casters);

  for (std::size_t i = 0; i < list.lights.size(); ++i) {
    const Light& light = list.lights[i];
    if (!wants_map(light) || light.intensity == 0) continue;
    const std::vector<ShadowView> views = light.type == LightType::spot
                                              ? std::vector{fit_spot(light, seen)}
                                              : fit_directional(light, casters.draws, seen);
    const ShadowMap** link = &result.lights[i].shadow;
    for (const ShadowView& view : views) {
      const auto owned = draw_map(renderer, casters, view, glm::dvec3(list.view.camera_to_world[3]));
      *link = &owned->map;
      link = &owned->map.coarser;
      result.owned.push_back(owned);
    }
  }
  return result;
}

}  // namespace kiln
