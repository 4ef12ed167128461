// The pipeline's rules as plain scalar code that shares nothing with the stages. Speed is of no concern here.
// The camera is at the origin and looks along −Z. In the image, y points down and a pixel is one unit wide.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <vector>

#include "rasterizer/pipeline/draw_list.hpp"

namespace kiln::oracle {

struct Triangle {
  std::array<vec3, 3> corners;
  Color color{1, 1, 1, 1};  // Blended if its alpha is below 1.
  Cull cull = Cull::none;
};

// The size, samples, background and view come from a draw list; its draws are ignored.
using Frame = DrawList;

std::vector<glm::dvec2> sample_positions(const Frame& frame, int x, int y);

// The point that is seen at `position` in the image, at this distance along the view axis.
vec3 unproject(const Frame& frame, glm::dvec2 position, double distance);

// Rasterizing. This is exact, for triangles that need no clipping.

struct Fragment {
  int triangle = 0;
  double depth = 0;  // Nearer is greater.
  double error = 0;  // How far off a plane of floats may be.
};

// The triangles that cover a sample, from back to front.
std::vector<Fragment> fragments_at(const Frame& frame, const std::vector<Triangle>& triangles,
                                   glm::dvec2 sample);

// Whether floats have the precision to put these in order, as far as that shows.
bool is_order_certain(const std::vector<Triangle>& triangles, const std::vector<Fragment>& fragments);

// Linear, with straight alpha. Nothing if the order at some sample is uncertain.
std::optional<glm::dvec4> pixel_color(const Frame& frame, const std::vector<Triangle>& triangles, int x,
                                      int y);

// Ray casting. This needs no clipping, and knows nothing of snapping.

struct Hit {
  glm::dvec3 barycentric;
  double distance = 0;
};

// Where the ray through `position` meets the triangle's plane.
Hit cast_ray(const Frame& frame, const Triangle& triangle, glm::dvec2 position);

enum class Side { inside, outside, too_close_to_tell };

// Whether the rays within `margin` pixels of `position` meet the triangle between the near and far planes.
Side side_of(const Frame& frame, const Triangle& triangle, glm::dvec2 position, double margin);

}  // namespace kiln::oracle
