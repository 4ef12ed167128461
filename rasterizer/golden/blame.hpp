// Which objects, materials and effects lie under the pixels that changed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rasterizer/golden/source_map.hpp"

namespace kiln::golden {

// How one object, or all the objects of one material, meet the changed pixels.
struct Involvement {
  std::int64_t changed = 0;  // Changed pixels in which it shows now or showed before.
  std::int64_t arrived = 0;  // Of those, the ones that it is new to,
  std::int64_t left = 0;     // and the ones that it has gone from.
  std::int64_t area = 0;     // All the pixels in which it shows or showed.
};

struct BlamedObject : Involvement {
  std::string name;
};

// With no objects, it stands for the background.
struct Suspect : Involvement {
  std::string material, effect;
  std::vector<BlamedObject> objects;
};

// The likeliest cause comes first: the material under the most changed pixels, and of two that tie, such as
// a pane of glass and the wall behind it, the one with less area that did not change.
// `levels` is nonzero at the changed pixels. Without a map from before, pass `now` twice.
std::vector<Suspect> blame(const Grid<std::uint8_t>& levels, const SourceMap& before, const SourceMap& now);

// Such as "material 'canvas' (ripple)" and "painting: 310, has vanished".
std::string describe(const Suspect& suspect);
std::string describe(const BlamedObject& object);

}  // namespace kiln::golden
