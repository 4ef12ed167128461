#include "rasterizer/pipeline/layer_sorter.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "rasterizer/core/error.hpp"

namespace kiln {
namespace {

constexpr std::size_t tile_pixels = std::size_t{tile_size} * tile_size;
constexpr BlendedLayer end_of_layers{INFINITY, 0};
// Of more than this, neighbours are joined at the farther one's distance. What lies behind all of them stays
// exact.
constexpr std::size_t most_layers = 16;
// Less light than this does not show, so whatever lies further on is left out.
constexpr float least_through = 1e-4f;

// Whoever looks through a solid or a sheet that hides its back faces sees one layer, so light meets one too.
// A back face counts only where no front has come before it.
void add_layers(std::span<const BlendedFragment> near_to_far, const DrawState* draws,
                std::vector<BlendedLayer>& layers) {
  const std::size_t first = layers.size();
  float through = 1;
  for (std::size_t i = 0; i < near_to_far.size() && through > least_through; ++i) {
    const BlendedFragment& fragment = near_to_far[i];
    const auto is_its_front = [&](const BlendedFragment& other) {
      const bool is_twin =
          std::abs(other.distance - fragment.distance) <= 1e-4f * std::abs(fragment.distance);
      return other.is_front && draws[other.draw].is_one_sided && (other.draw == fragment.draw || is_twin);
    };
    // Its twin in a sheet may have been rounded to just behind it.
    const auto around =
        near_to_far.first(std::min(i + 2, near_to_far.size())).subspan(i - std::min(i, most_layers));
    if (!fragment.is_front && draws[fragment.draw].is_one_sided && std::ranges::any_of(around, is_its_front))
      continue;
    through *= 1 - fragment.alpha;
    layers.push_back({fragment.distance, through});
  }
  if (const std::size_t count = layers.size() - first; count > most_layers) {
    for (std::size_t i = 1; i < most_layers; ++i)
      layers[first + i] = layers[first + i * (count - 1) / (most_layers - 1)];
    layers.resize(first + most_layers);
  }
  layers.push_back(end_of_layers);
}

}  // namespace

LayerSorter::LayerSorter(const PassState& pass)
    : pass_(pass), tiles_(pass.targets.layers ? std::size_t(pass.tile_columns) * pass.tile_rows : 0) {}

void LayerSorter::take(int tile, std::vector<BlendedFragment>& fragments) {
  if (fragments.empty()) return;
  // By pixel first, by counting. Pixel p then has those from starts[p] up to starts[p + 1].
  std::vector<std::size_t> starts(tile_pixels + 2);
  for (const BlendedFragment& fragment : fragments) ++starts[fragment.pixel + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<BlendedFragment> sorted(fragments.size());
  for (const BlendedFragment& fragment : fragments) sorted[starts[fragment.pixel + 1]++] = fragment;
  fragments.clear();

  auto& [first, layers] = tiles_[tile];
  first.assign(tile_pixels, -1);
  for (std::size_t pixel = 0; pixel < tile_pixels; ++pixel) {
    const std::span stack(sorted.data() + starts[pixel], sorted.data() + starts[pixel + 1]);
    if (stack.empty()) continue;
    std::ranges::sort(stack, {}, [](const BlendedFragment& f) {
      return std::tuple(f.distance, f.draw, f.is_front, f.alpha);
    });
    first[pixel] = static_cast<std::int32_t>(layers.size());
    add_layers(stack, pass_.draws, layers);
  }
}

void LayerSorter::join(BlendedLayers& layers) const {
  std::vector<std::size_t> starts{1};  // Layer 0 is for the pixels that have none.
  for (const Tile& tile : tiles_) starts.push_back(starts.back() + tile.layers.size());
  if (starts.back() == 1) {
    layers = {};
    return;
  }
  if (starts.back() >= INT32_MAX) throw Error("the pass has too many layers of blended surfaces");
  layers.all.resize(starts.back() + 1);  // They are read two at a time.
  layers.all.front() = layers.all.back() = end_of_layers;
  layers.first.width = pass_.width;
  layers.first.height = pass_.height;
  layers.first.pixels.assign(std::size_t(pass_.width) * pass_.height, 0);
  tbb::parallel_for(0, int(tiles_.size()), [&](int i) {
    const Tile& tile = tiles_[i];
    std::ranges::copy(tile.layers, &layers.all[starts[i]]);
    const int left = i % pass_.tile_columns * tile_size, top = i / pass_.tile_columns * tile_size;
    for (int pixel = 0; pixel < std::ssize(tile.first); ++pixel) {
      if (tile.first[pixel] >= 0)
        layers.first.at(left + pixel % tile_size, top + pixel / tile_size) =
            std::int32_t(starts[i]) + tile.first[pixel];
    }
  });
}

}  // namespace kiln
