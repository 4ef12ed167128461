#include "rasterizer/pipeline/full_screen.hpp"

namespace kiln {

glm::dmat4 across_view(const DrawList& list, double distance) {
  const double height = list.view.height_at(distance);
  const glm::dmat3 size(height * list.width / list.height, 0, 0, 0, height, 0, 0, 0, height);
  return list.view.camera_to_world * affine::from(size, {0, 0, -distance});
}

DrawList full_screen(const DrawList& scene, const DrawMaterial& material, ivec2 size) {
  static const Mesh quad(
      {.positions = {{-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}, {-0.5f, 0.5f, 0}},
       .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
       .indices = {0, 1, 2, 0, 2, 3}});
  DrawList list{.width = size.x,
                .height = size.y,
                .samples = 1,
                .supersample = scene.supersample,
                .background = {0, 0, 0, 0},
                .time = scene.time,
                .view = scene.view,
                .lights = scene.lights,
                .materials = {material},
                .owned = scene.owned};
  list.view.near = View().near;
  list.view.far = View().far;
  for (Light& light : list.lights) light.casts_shadows = false;
  list.materials[0].surface.cull = Cull::none;
  list.draws = {{.mesh = &quad, .to_world = across_view(list, 1)}};
  return list;
}

}  // namespace kiln
