// Smooths the edges of what an effect discards. Only the effect knows where they run, so it is asked again:
// at the corners of each block, and where those show that an edge crosses the block, at every sample.
#pragma once

#include "rasterizer/stages/cutout.hpp"

namespace kiln::stages {

class DiscardEdges {
 public:
  DiscardEdges() {
    for (int s = 0; s < 4; ++s) sample_places_[s] = lane_centres(0, 0) + sample_offset(s);
  }

  void start_tile() { batch_.start_tile(); }

  // Call this once the effect has run on a batch, and before split().
  void look_at_corners(const PassState& pass, const DrawState& draw, AlphaTest test, const Batch& shaded) {
    shade_corners(pass, draw, shaded);
    dropped_corners_ = 0;
    for (int i = 0; i < batch_.count; ++i)
      dropped_corners_ |= simd::lane_bits(dropped_pixels(draw, test, batch_, i)) << (lanes * i);
  }

  // Takes the pixels that lie on an edge out of packet i. If there are any, it returns a batch of four
  // packets that draws them a sample at a time.
  const Batch* split(const PassState& pass, const DrawState& draw, AlphaTest test, Batch& shaded, int i) {
    const Mask dropped = dropped_pixels(draw, test, shaded, i);
    const unsigned corners = dropped_corners_ >> (4 * i) & 0xf, centres = simd::lane_bits(dropped);
    if ((corners == 0 && centres == 0) || (corners == 0xf && centres == 0xffff)) return nullptr;

    Packet& packet = shaded.packets[i];
    shade_samples(pass, draw, packet);
    Mask on_edge = false;
    for (int s = 0; s < 4; ++s)
      on_edge = on_edge || (packet.covered.at[s] && dropped_pixels(draw, test, batch_, s) != dropped);
    if (!simd::any_lane(on_edge)) return nullptr;
    for (int s = 0; s < 4; ++s) {
      batch_.packets[s].covered = {};
      batch_.packets[s].covered.at[s] = packet.covered.at[s] && on_edge;
    }
    packet.covered = packet.covered && !on_edge;
    return &batch_;
  }

 private:
  // A quad of lanes for each block, as far out as its samples go.
  void shade_corners(const PassState& pass, const DrawState& draw, const Batch& shaded) {
    constexpr float inset = 0.125f;
    const Int lane = simd::load(simd::lane_numbers);
    const Vec2 corner = select(BVec2((lane & 1) == 0, (lane & 2) == 0), inset, block_size - inset);
    batch_.count = (shaded.count + 3) / 4;
    for (int i = 0; i < batch_.count; ++i) {
      IVec2 start;
      Int ids;
      for (int quad = 0; quad < 4; ++quad) {
        const Packet& block = shaded.packets[min(4 * i + quad, shaded.count - 1)];
        const Mask is_here = (lane >> 2) == quad;
        start = {select(is_here, Int(block.left), start.x), select(is_here, Int(block.top), start.y)};
        ids = select(is_here, Int(block.id), ids);
      }
      corner_places_[i] = Vec2(start) + corner;
      Packet& packet = batch_.packets[i];
      simd::store(ids, packet.ids);
      packet.id = packet.ids[0];
      packet.spread = simd::all_lanes(ids == packet.id) ? Spread::one : Spread::per_quad;
      packet.left = packet.top = 0;
      packet.places = &corner_places_[i];
    }
    batch_.shade(pass, draw);
  }

  void shade_samples(const PassState& pass, const DrawState& draw, const Packet& packet) {
    batch_.count = 4;
    for (int s = 0; s < 4; ++s) {
      batch_.packets[s] = packet;
      batch_.packets[s].places = &sample_places_[s];
    }
    batch_.shade(pass, draw);
  }

  Batch batch_;
  Vec2 corner_places_[Batch::capacity / 4], sample_places_[4];
  unsigned dropped_corners_ = 0;  // Four bits for each block.
};

}  // namespace kiln::stages
