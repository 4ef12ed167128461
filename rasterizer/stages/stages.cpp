#include "rasterizer/stages/stages.hpp"

extern "C" const void* kiln_module_contents() {
  using namespace kiln::stages;
  static constexpr kiln::Stages stages{move_vertices, set_up, draw_tile};
  return &stages;
}
