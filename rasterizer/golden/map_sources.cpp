#include "rasterizer/golden/check.hpp"

namespace kiln::golden {

SourceMap map_sources(const PreparedScene& scene, Renderer& renderer, const Moment& moment) {
  const DrawList list = scene.draw_list(moment);
  SourceMap map(list.width, list.height);
  std::vector<std::optional<std::uint32_t>> source_of_draw(list.draws.size());
  const auto add = [&](int x, int y, std::size_t draw) {
    if (!source_of_draw[draw]) {
      const DrawNames names = scene.names(list, draw);
      source_of_draw[draw] = map.number_of({names.object, names.material, names.effect});
    }
    map.add(x, y, *source_of_draw[draw]);
  };
  const SurfaceMap surfaces = renderer.map_surfaces(list);
  for (int y = 0; y < list.height; ++y) {
    for (int x = 0; x < list.width; ++x) {
      if (surfaces.draw.at(x, y) != SurfaceMap::no_draw) add(x, y, surfaces.draw.at(x, y));
    }
  }
  return map;
}

}  // namespace kiln::golden
