#include "rasterizer/pipeline/targets.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace kiln {
namespace {

template <class Value, class ToColor>
void assign_values(MipChain& chain, const Grid<Value>& grid, ToColor to_color) {
  chain.assign(grid.width, grid.height, [&](int x, int y, std::span<FloatTexel> texels) {
    std::transform(&grid.at(x, y), &grid.at(x, y) + texels.size(), texels.begin(), [&](const Value& value) {
      const vec3 color = to_color(value);
      return FloatTexel{color.x, color.y, color.z, 1};
    });
  });
}

}  // namespace

float BlendedLayers::through(int x, int y, float distance) const {
  float share = 1;
  if (all.empty()) return share;
  for (const BlendedLayer* layer = &all[first.at(x, y)]; layer->distance < distance; ++layer)
    share = layer->through;
  return share;
}

Texture Targets::texture(Target target, const TextureOptions& options) {
  if (!std::has_single_bit(unsigned(target)))
    throw std::invalid_argument("a texture shows exactly one target");
  if (target == Target::layers) throw std::invalid_argument("layers cannot be a texture");
  wanted = wanted | target;
  const FloatImage nothing(options.columns, options.rows);
  return textures_.try_emplace({target, options}, nothing, options).first->second.texture();
}

void Targets::update_textures() {
  for (auto& [key, chain] : textures_) {
    const Target target = key.first & wanted;
    if (target == Target::color) chain.assign(color);
    if (target == Target::light) chain.assign(light);
    // Filtering would make NaN of infinity.
    if (target == Target::depth)
      assign_values(chain, depth, [](float x) { return vec3(std::min(x, 1e30f)); });
    if (target == Target::normal) assign_values(chain, normal, std::identity());
    if (target == Target::id) assign_values(chain, id, [](std::int32_t x) { return vec3(float(x)); });
  }
}

}  // namespace kiln
