// The depth, normal and id of what each pixel's centre sees.
#pragma once

#include "rasterizer/stages/batch.hpp"
#include "rasterizer/stages/visibility.hpp"

namespace kiln::stages {

// Adds a block of one blended triangle to Worker::blended.
void note_blended(const PassState& pass, const TileArea& tile, const Packet& packet, Mask where, Float depth,
                  const Float& alpha, Worker& worker);

class SurfaceWriter {
 public:
  void write(const PassState& pass, const TileArea& tile, const Visibility<1>& visible);

 private:
  Vec3 normals(const PassState& pass, const TileArea& tile, int block, Int ids);

  Batch batch_;
  DrawState draw_;  // A copy of the latest draw, which reads nothing but the normal.
  const DrawState* copied_ = nullptr;
};

}  // namespace kiln::stages
