// Copies what the stages hold in lanes into the plain reports that a Probe takes.
#pragma once

#include "rasterizer/stages/batch.hpp"
#include "rasterizer/stages/blend.hpp"
#include "rasterizer/stages/cover.hpp"

namespace kiln::stages {

// It shades each block again, alone, so that the values that the effect reports are that block's.
class Reporter {
 public:
  void start_tile(const PassState& pass) {
    pass_ = &pass;
    batch_.start_tile();
  }

  // A block that has been drawn. It `kept` some of its samples, and of those the `written` passed the depth
  // test.
  template <int Samples>
  [[gnu::cold]] [[gnu::noinline]] void drawn(const Packet& packet, const SampleMask<Samples>& kept,
                                             const SampleMask<Samples>& written,
                                             const TileColors<Samples>& colors) {
    if (!is_probed(packet)) return;
    BlockReport report = start_report(packet, Samples);
    shade_for(packet, report);
    report.discarded = simd::lane_bits(!kept.any_sample());
    for (int s = 0; s < Samples; ++s) {
      report.written[s] = simd::lane_bits(written.at[s]);
      store_components(colors.sample(packet.block, s), report.stored[s]);
    }
    pass_->probe->on_draw(report);
  }

  // A triangle's coverage, seen or hidden, and what its effect would make of it.
  void covered(const Packet& packet, std::span<const Float> distances);

 private:
  static void store_components(const Vec4& color, float (&out)[4][lanes]);
  bool is_probed(const Packet& packet) const {
    return pass_->probe->touches(packet.left, packet.top, block_size);
  }
  BlockReport start_report(const Packet& packet, int samples) const;
  void shade_for(const Packet& packet, BlockReport& report);

  const PassState* pass_ = nullptr;
  Batch batch_;
  std::vector<Watched> values_;
};

}  // namespace kiln::stages
