// The images that a pass writes.
#pragma once

#include <map>

#include "rasterizer/core/shadow_map.hpp"
#include "rasterizer/image/mip_chain.hpp"

namespace kiln {

// They combine with |.
enum class Target : unsigned { none = 0, color = 1, light = 2, depth = 4, normal = 8, id = 16, layers = 32 };

constexpr Target operator|(Target a, Target b) { return Target(unsigned(a) | unsigned(b)); }
constexpr Target operator&(Target a, Target b) { return Target(unsigned(a) & unsigned(b)); }
constexpr bool has_any(Target set, Target wanted) { return (set & wanted) != Target::none; }

// The blended surfaces in front of the nearest solid one, at each pixel's centre. Both are empty if there are
// none.
struct BlendedLayers {
  Grid<std::int32_t> first;  // Where each pixel's layers start.
  std::vector<BlendedLayer> all;

  // The share of the light that gets as far as this distance.
  float through(int x, int y, float distance) const;
  // The distance of the nearest, or infinity.
  float nearest(int x, int y) const { return all.empty() ? INFINITY : all[first.at(x, y)].distance; }
};

class Targets {
 public:
  Targets(Target wanted = Target::color) : wanted(wanted) {}
  Targets(Targets&&) = default;
  Targets& operator=(Targets&&) = default;

  Target wanted;  // A pass leaves the others as they are.
  bool wants(Target any) const { return has_any(wanted, any); }

  Image color;       // After the exposure and the tone map.
  FloatImage light;  // After the exposure alone, and not clamped.

  // These are of the nearest surface at each pixel's centre, however many samples the colours have. A blended
  // surface counts where its alpha reaches its cutoff, and a backdrop only if there is nothing else to draw.
  Grid<float> depth;      // The distance along the view axis, or infinity.
  Grid<vec3> normal;      // In world space, on the side that is seen, or zero.
  Grid<std::int32_t> id;  // 1 + an index into DrawList::draws, or 0.
  // While these are wanted, as by a shadow map, blended surfaces are here and in none of the three above.
  BlendedLayers layers;

  // One target, which is wanted from now on, as a texture for any material. It shows what the last pass into
  // these targets left. So a later pass reads this frame's picture, and the pass itself or an earlier one
  // reads the previous frame's, which at first is transparent black. It lasts as long as the targets, even if
  // moved.
  //
  // Depth and id are in all three colours, with 1e30 for a depth of infinity. The alpha of those and of a
  // normal is 1.
  Texture texture(Target target, const TextureOptions& options = {.filter = Filter::linear});

  // For the renderer, after a pass.
  bool has_textures() const { return !textures_.empty(); }
  void update_textures();

 private:
  std::map<std::pair<Target, TextureOptions>, MipChain> textures_;
};

}  // namespace kiln
