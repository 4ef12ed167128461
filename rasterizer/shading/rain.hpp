// Raindrops all over a plane, at a cost that does not grow with their number.
//
// The plane is cut into squares. One drop after another falls in each, and its ring never leaves the square,
// so a pixel need look at just one drop. Several such grids, shifted against each other, hide the pattern.
#pragma once

#include "rasterizer/shading/common.hpp"
#include "rasterizer/shading/declare.hpp"

namespace kiln::glsl::kit {

struct Rain {
  int layers = 3;
  float radius = 0.6f;
  float period = 4;
  int seed = 0;

  struct Drop {
    Vec2 offset;     // From where it fell to the point that was asked about.
    Float progress;  // From 0 as it lands to 1 as it is gone.
  };

  // The drop of one layer that can reach `point`. It lasts about `lifetime`:
  // a whole number of them fill a period.
  Drop drop(int layer, const Vec2& point, float time, float lifetime) const {
    constexpr float scatter = 0.3f;  // The width of the patch in which a drop falls, in sides.
    const float side = radius / (0.5f - scatter / 2);
    const Vec2 grid = fma(point, 1 / side, vec2(0.7549f, 0.5698f) * static_cast<float>(layer));
    const Vec2 square = floor(grid);
    const Int id = scramble(scramble(Int(square.x) + (Int(seed) * 64 + layer) * 0x9e3779) + Int(square.y));

    const float drops = max(round(period / lifetime), 1.0f);
    const Float clock = fract(time / period) * drops + fraction(id);
    const Int dice = scramble(id + Int(select(clock < drops, clock, 0)) + 1);
    const Vec2 landing = 0.5f + scatter * (Vec2(fraction(dice), fraction(dice >> 16)) - 0.5f);
    return {(grid - square - landing) * side, fract(clock)};
  }

 private:
  static Int scramble(Int x) {
    x = (x ^ shift_right_unsigned(x, 16)) * 0x7feb352d;
    x = (x ^ shift_right_unsigned(x, 15)) * 0x2c1b3c6d;
    return x ^ shift_right_unsigned(x, 16);
  }
  static Float fraction(const Int& bits) { return Float(bits & 0xffff) * 0x1p-16f; }
};
KILN_RECORD(Rain, PARAM(layers, "How heavy the rain is", 0, 32),
            PARAM(radius, "How far a drop's rings spread", 0.001f),
            PARAM(period, "The seconds after which the rain repeats", 0.001f),
            PARAM(seed, "Each gives other drops"));

}  // namespace kiln::glsl::kit
