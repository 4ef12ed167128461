// Ray-traced light and soft shadows, worked out once and kept in a model's vertex colours.
#pragma once

#include "tools/assets/kit/model.hpp"

namespace kiln::art {

// Colours of light are linear, and may exceed 1.
struct Lamp {
  vec3 position;
  vec3 color;  // At a distance of 1.
  float radius = 0.15f;
};

struct Lighting {
  vec3 sky{1, 1, 1}, ground{1, 1, 1};  // The light from all above and from all below.
  float reach = 1;                     // How near a thing must be to keep that light out.
  vec3 to_sun{0, 1, 0}, sun{0, 0, 0};
  std::vector<Lamp> lamps;
};

class Baker {
 public:
  Baker(const Model& shadow_casters, Lighting lighting);

  vec3 light_at(vec3 position, vec3 normal, int rays = 96) const;
  // The model with that light multiplied into its colours.
  Model shade(const Model& model) const;

 private:
  struct Triangle {
    vec3 corner, edge1, edge2;
  };
  // A box around some triangles. Nodes are stored depth first, and `skip` is the next one outside this box.
  struct Node {
    vec3 low, high;
    int first, count, skip;
  };

  void build(int first, int count);
  bool blocked(vec3 from, vec3 span) const;

  Lighting lighting_;
  std::vector<Triangle> triangles_;
  std::vector<Node> nodes_;
};

// Fully lit, to be drawn as it is.
Model baked(const Model& model, const Lighting& lighting);
// With only its creases darkened, to be lit by a scene.
Model occluded(const Model& model, float reach);

}  // namespace kiln::art
