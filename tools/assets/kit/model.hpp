// A modelling kit: solids that are coloured, moved into place and added up.
#pragma once

#include <functional>
#include <string>

#include "tools/assets/kit/numbers.hpp"

namespace kiln::art {

struct Paint {
  vec3 color{1, 1, 1};
  std::string texture;  // A file beside the model. A PNG is a two-sided cutout.
  float tile = 1;       // The width of one repeat of the texture.
  bool glows = false;   // Baking leaves it as bright as it is.
};

struct Vertex {
  vec3 position, normal;
  vec3 color;  // Linear.
  vec2 uv;     // From the top left, as in glTF.
  bool glows = false;
};

// The triangles that share a texture.
struct Part {
  std::string texture;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;

  bool cutout() const { return texture.ends_with(".png"); }
};

struct Model {
  std::vector<Part> parts;
  bool lit = false;  // The light is already in the vertex colours.

  Model& operator+=(const Model& other);
  Model changed(const std::function<void(Vertex&)>& change) const;
  Model moved(vec3 by) const;
  Model scaled(vec3 by) const;
  Model scaled(float by) const { return scaled(vec3(by)); }
  Model turned(vec3 degrees) const;  // About X, then Y, then Z.
  Model paired() const;              // With its mirror image across x = 0.
  Model two_sided() const;
};

vec3 linear(vec3 srgb);

// A grid of quads over `point`, whose arguments run over 0..1.
// Its front is the side from which u runs to the right and v upwards.
Model surface(int columns, int rows, const Paint& paint, const std::function<vec3(float u, float v)>& point);
// A parallelogram. Baked light is kept at the vertices, which are at most `step` apart.
Model panel(vec3 corner, vec3 across, vec3 up, const Paint& paint, float step = 100);
Model box(vec3 low, vec3 high, const Paint& paint, float step = 100);
// An outline of (radius, height) points, from the bottom up, spun about Y. A point given twice is a crease.
Model lathe(const std::vector<vec2>& outline, const Paint& paint, int sides = 16);
Model ball(vec3 center, vec3 radii, const Paint& paint, int sides = 16);
// A smooth limb with round ends, through points given as x, y, z and the radius there.
Model tube(const std::vector<vec4>& points, const Paint& paint, int sides = 10, int steps = 4);

// The bytes of a binary glTF file.
std::string encode_glb(const Model& model);

}  // namespace kiln::art
