// For an effect that takes several steps, as a wide blur does.
#pragma once

#include "rasterizer/core/effect_code.hpp"

namespace kiln::glsl {

// What an effect's prepasses() hook is given.
template <class Functor>
class Passes {
 public:
  explicit Passes(const PassRequests& requests)
      : surface(*requests.surface), world(*requests.world), requests_(requests) {}

  // Fills a new picture with the light that `step` returns, and gives it as an opaque texture with a linear
  // filter. The step has the material's surface. Its name is for `kiln explain`.
  Texture draw(const char* name, const Functor& step, ivec2 size) const {
    return requests_.draw(requests_.context, name, &step, size);
  }

  const Surface& surface;
  const World& world;

 private:
  const PassRequests& requests_;
};

}  // namespace kiln::glsl
