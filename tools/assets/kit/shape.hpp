// Flat shapes as signed distances, which makes outlines, unions and anti-aliasing one line each.
#pragma once

#include <functional>

#include "tools/assets/kit/numbers.hpp"

namespace kiln::art {

struct Shape {
  std::function<float(vec2)> distance;  // Negative inside.
  vec2 low, high;                       // A box around it.

  Shape grown(float by) const;
  Shape moved(vec2 by) const;
  Shape turned(float degrees, vec2 pivot) const;
};

Shape circle(vec2 center, float radius);
Shape ellipse(vec2 center, vec2 radii, float degrees = 0);
Shape rectangle(vec2 low, vec2 high);
Shape polygon(const std::vector<vec2>& corners);
// A smooth closed curve through the points. A point given twice makes a corner.
Shape blob(const std::vector<vec2>& points);
// A smooth brush line through points given as x, y and the radius there.
Shape stroke(const std::vector<vec3>& points);

Shape operator|(const Shape& a, const Shape& b);
Shape operator&(const Shape& a, const Shape& b);
Shape operator-(const Shape& a, const Shape& b);

}  // namespace kiln::art
