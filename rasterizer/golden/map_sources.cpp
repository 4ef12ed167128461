#include "rasterizer/core/probe.hpp"
#include "rasterizer/golden/check.hpp"

namespace kiln::golden {
namespace {

// Notes what is drawn over what in each block. A block belongs to one thread, so this needs no lock.
class LayerProbe : public Probe {
 public:
  LayerProbe(int width, int height)
      : Probe({}), blocks_((width + side - 1) / side, (height + side - 1) / side) {}

  void on_draw(const BlockReport& block) override {
    unsigned showing = ~0U, solid = ~0U;
    for (int lane = 0; lane < BlockReport::lanes && block.alpha == Alpha::blend; ++lane) {
      const float alpha = block.color[3][lane];
      if (!(alpha > 0)) showing &= ~(1U << lane);
      if (!(alpha >= 1)) solid &= ~(1U << lane);
    }
    Layer layer{block.draw};
    for (int sample = 0; sample < 4; ++sample) {
      layer.shows |= std::uint64_t{block.written[sample] & showing} << (sample * BlockReport::lanes);
      layer.hides |= std::uint64_t{block.written[sample] & solid} << (sample * BlockReport::lanes);
    }
    blocks_.at(block.left / side, block.top / side).push_back(layer);
  }

  // Calls visit(x, y, draw) for whatever can still be seen in the end.
  template <class Visit>
  void for_each_visible(Visit visit) const {
    BlockReport place;
    for (place.top = 0; place.top < side * blocks_.height; place.top += side) {
      for (place.left = 0; place.left < side * blocks_.width; place.left += side) {
        const std::vector<Layer>& layers = blocks_.at(place.left / side, place.top / side);
        std::uint64_t hidden = 0;
        for (auto layer = layers.rbegin(); layer != layers.rend(); hidden |= layer->hides, ++layer) {
          constexpr std::uint64_t lane_zero = 0x0001'0001'0001'0001;
          for (int lane = 0; lane < BlockReport::lanes; ++lane) {
            if (layer->shows & ~hidden & lane_zero << lane)
              visit(place.x_of(lane), place.y_of(lane), layer->draw);
          }
        }
      }
    }
  }

 private:
  static constexpr int side = 4;

  // The masks have 16 lanes for each of 4 samples.
  struct Layer {
    std::uint32_t draw = 0;
    std::uint64_t shows = 0, hides = 0;
  };

  Grid<std::vector<Layer>> blocks_;
};

}  // namespace

SourceMap map_sources(const PreparedScene& scene, Renderer& renderer, const Moment& moment) {
  DrawList list = scene.draw_list(moment);
  SourceMap map(list.width, list.height);
  const int supersample = scene.scene().image.supersample;
  list.enlarge(supersample);
  LayerProbe probe(list.width, list.height);
  Image image;
  renderer.render(list, image, &probe);

  std::vector<std::optional<std::uint32_t>> source_of_draw(list.draws.size());
  probe.for_each_visible([&](int x, int y, std::uint32_t draw) {
    if (x >= list.width || y >= list.height) return;
    if (!source_of_draw[draw]) {
      const DrawNames names = scene.names(list, draw);
      source_of_draw[draw] = map.number_of({names.object, names.material, names.effect});
    }
    map.add(x / supersample, y / supersample, *source_of_draw[draw]);
  });
  return map;
}

}  // namespace kiln::golden
