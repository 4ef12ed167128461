#include "rasterizer/pipeline/shadow_pass.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/core/shadow_map.hpp"
#include "rasterizer/pipeline/shadow_fit.hpp"

namespace kiln {
namespace {

bool wants_map(const Light& light) { return light.casts_shadows && light.type != LightType::point; }

std::vector<SeenPoint> sample_view(Prepasses& prepasses, DrawList& list) {
  constexpr int samples_across = 128;
  const int width = list.width, height = list.height,
            step = std::max(std::max(width, height) / samples_across, 1);
  list.width = (width + step - 1) / step;
  list.height = (height + step - 1) / step;
  const auto survey = prepasses.draw("survey for shadows", list, Target::depth | Target::layers);
  list.width = width;
  list.height = height;
  return seen_points(list, *survey);
}

// Shells that show only their inside, such as skies and outlines, block no light.
void keep_casters(DrawList& list) {
  std::erase_if(list.draws, [&](const Draw& draw) {
    const Surface& surface = list.materials[draw.material].surface;
    return !surface.casts_shadows || draw.is_backdrop || surface.cull == Cull::front ||
           draw.mesh->arrays().triangle_count == 0;
  });
}

ShadowMap map_of(const ShadowView& from, const Targets& targets, const glm::dvec3& camera_position) {
  const auto column = [&](int i) { return glm::dvec3(from.view.camera_to_world[i]); };
  return {.eye = to_float(column(3) - camera_position),
          .across = to_float(column(0) / from.texel_size),
          .down = to_float(-column(1) / from.texel_size),
          .forward = to_float(-column(2)),
          .perspective = !from.view.orthographic,
          .texel_size = float(from.texel_size),
          .width = from.width,
          .height = from.height,
          .depths = targets.depth.pixels.data(),
          .first_layers = targets.layers.first.pixels.data(),
          .layers = targets.layers.all.data()};
}

}  // namespace

bool needs_shadow_maps(const DrawList& list) {
  return std::any_of(list.lights.begin(), list.lights.end(), wants_map);
}

void add_shadow_maps(Prepasses& prepasses, DrawList& list) {
  DrawList casters = list;
  casters.samples = 1;
  for (Light& light : casters.lights) light.casts_shadows = false;
  const std::vector<SeenPoint> seen = sample_view(prepasses, casters);
  keep_casters(casters);
  casters.shadows_for = {list.view, list.width, list.height};

  for (std::size_t i = 0; i < list.lights.size(); ++i) {
    Light& light = list.lights[i];
    const bool needs_map = wants_map(light) && light.intensity != 0;
    light.casts_shadows = false;
    if (!needs_map) continue;
    const std::vector<ShadowView> views =
        light.type == LightType::spot ? fit_spot(light, seen) : fit_directional(light, casters, seen);
    const ShadowMap** link = &light.shadow;
    for (const ShadowView& view : views) {
      casters.view = view.view;
      casters.width = view.width;
      casters.height = view.height;
      const auto targets =
          prepasses.draw(fmt::format("shadows of light {}", i), casters, Target::depth | Target::layers);
      const auto map =
          std::make_shared<ShadowMap>(map_of(view, *targets, affine::origin(list.view.camera_to_world)));
      *link = map.get();
      link = &map->coarser;
      list.owned.insert(list.owned.end(), {targets, map});
    }
  }
}

}  // namespace kiln
