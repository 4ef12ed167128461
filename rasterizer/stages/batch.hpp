#pragma once

#include "rasterizer/stages/interpolate.hpp"

namespace kiln::stages {

// A few blocks of one draw, on which its effect runs in one call.
struct Batch : FragmentBatch {
  Packet packets[capacity] = {};
  Interpolator interpolator;

  void start_tile() {
    count = 0;
    interpolator.start_tile(*this);
  }
  void interpolate(const PassState& pass, const DrawState& draw) {
    interpolator.fill_batch(pass, draw, packets, *this);
  }
  void shade(const PassState& pass, const DrawState& draw) {
    interpolate(pass, draw);
    draw.code->shade(draw.uniforms, *this);
  }
};

}  // namespace kiln::stages
