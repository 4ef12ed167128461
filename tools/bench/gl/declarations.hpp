// A material's parameters, the lights and the camera as GLSL variables,
// made from the effect's parameter table.
#pragma once

#include <string>
#include <vector>

#include "rasterizer/pipeline/draw_list.hpp"

namespace kiln::bench {

struct Declarations {
  static constexpr char placeholder = '@';

  struct Sampler {
    Texture texture;
    bool is_data = false;
  };

  // A parameter `name` is `u_name`, and `u_name_given` says whether it is set.
  // A list also has `u_name_count`.
  std::string text;
  std::vector<float> numbers;     // One for each placeholder in the text.
  std::vector<Sampler> samplers;  // In the order of their texture units.
};

// The parameters are as the per-object hook leaves them for the material's first draw.
Declarations declare(const DrawList& list, std::uint32_t material);

}  // namespace kiln::bench
