// Collects blocks of fragments, runs their effect on a batch at a time, and merges the colours into the tile.
#pragma once

#include "rasterizer/stages/blend.hpp"
#include "rasterizer/stages/interpolate.hpp"
#include "rasterizer/stages/report.hpp"
#include "rasterizer/stages/visibility.hpp"

namespace kiln::stages {

template <int Samples>
class Shader {
 public:
  Shader(Visibility<Samples>& visible, TileColors<Samples>& colors) : visible_(visible), colors_(colors) {}

  void start_tile(const Frame& frame, const TileArea& tile, Worker& worker) {
    frame_ = &frame;
    tile_ = &tile;
    worker_ = &worker;
    draw_ = nullptr;
    first_id_ = end_id_ = 0;
    batch_.count = 0;
    batch_size_ = frame.probe ? 1 : FragmentBatch::capacity;
    interpolator_.start_tile(batch_);
  }

  // A batch holds one draw. Call this before adding a triangle's blocks.
  void switch_to(TriangleId id) {
    if (id >= first_id_ && id < end_id_) return;
    flush();
    const std::uint32_t draw = frame_->triangles[id].draw;
    draw_ = &frame_->draws[draw];
    first_id_ = frame_->first_ids[draw];
    end_id_ = frame_->first_ids[draw + 1];
  }

  // One triangle's fragments in a block, if there are any.
  void add(int block, TriangleId id, const SampleMask<Samples>& covered) {
    add_packet(block, id, Spread::one, covered);
  }

  // A cutout's depth is written later, for the fragments that it keeps.
  void add_cutout(int block, TriangleId id, const Coverage<Samples>& coverage,
                  const SampleMask<Samples>& passed) {
    for_each_sample<Samples>([&](int s) { waiting_[batch_.count].coverage.depth[s] = coverage.depth[s]; });
    add(block, id, passed);
  }

  // Every sample of a block whose owner has yet to be shaded, once for each triangle and pixel.
  //
  // Each round takes, in every pixel, the latest triangle that is left. So small triangles fill the lanes
  // together. If the effect takes derivatives, the four pixels of a quad must take the same one.
  void add_visible(int block, const VisibleBlock<Samples>& visible) {
    const Owner first = simd::first_lane(visible.owner[0]);
    SampleMask<Samples> same;
    for_each_sample<Samples>([&](int s) { same.at[s] = visible.owner[s] == first; });
    if (simd::all_lanes(same.every_sample())) {
      if (first & 1) return;
      switch_to(first / 2);
      add(block, first / 2, same);
      return;
    }

    Int left[Samples];
    for_each_sample<Samples>(
        [&](int s) { left[s] = select((visible.owner[s] & 1) == 0, visible.owner[s] >> 1, nobody); });
    while (true) {
      Int ids = left[0];
      for_each_sample<Samples>([&](int s) { ids = max(ids, left[s]); });
      if (!simd::any_lane(ids > nobody)) return;
      const TriangleId latest = simd::max_of_lanes(ids);
      switch_to(latest);
      const bool by_quad = has_any(draw_->object.reads, Reads::derivatives);
      if (by_quad) ids = simd::max_in_quad(ids);
      ids = select(ids < first_id_, Int(latest), ids);

      SampleMask<Samples> taken;
      for_each_sample<Samples>([&](int s) {
        taken.at[s] = left[s] == ids;
        left[s] = select(taken.at[s], Int(nobody), left[s]);
      });
      const Spread spread = simd::all_lanes(ids == latest) ? Spread::one
                            : by_quad                      ? Spread::per_quad
                                                           : Spread::per_lane;
      simd::store(ids, packets_[batch_.count].ids);
      add_packet(block, latest, spread, taken);
    }
  }

  [[gnu::noinline]] KILN_FLATTEN void flush() {
    if (batch_.count == 0) return;
    interpolator_.fill_batch(*frame_, *draw_, packets_, batch_);
    draw_->code->shade(draw_->uniforms, batch_);
    for (int i = 0; i < batch_.count; ++i) merge(i);
    batch_.count = 0;
  }

  // Tells the probe of a triangle's coverage, and of what its effect would make of it. Changes no pixel.
  [[gnu::cold]] [[gnu::noinline]] void report_coverage(int block, TriangleId id,
                                                       const Coverage<Samples>& coverage) {
    if (!is_probed(block) || coverage.covered.empty()) return;
    BlockReport report = start_report(*frame_, *tile_, block, id, coverage.covered.at);
    for (int s = 0; s < Samples; ++s)
      simd::store(distance_at(*frame_, coverage.depth[s]), report.distance[s]);
    if (frame_->probe->settings.shade_hidden) {
      switch_to(id);
      describe_packet(block, id, Spread::one);
      shade_for(report);
    }
    frame_->probe->on_cover(report);
  }

 private:
  // Where a block of the batch goes once it is shaded.
  struct Waiting {
    Coverage<Samples> coverage;
    int block;
  };

  void describe_packet(int block, TriangleId id, Spread spread) {
    Packet& packet = packets_[batch_.count];
    packet.id = id;
    packet.spread = spread;
    packet.left = tile_->left_of(block);
    packet.top = tile_->top_of(block);
  }

  // An empty block is written and then not counted, which is cheaper than a branch that is hard to guess.
  void add_packet(int block, TriangleId id, Spread spread, const SampleMask<Samples>& covered) {
    describe_packet(block, id, spread);
    Waiting& waiting = waiting_[batch_.count];
    for_each_sample<Samples>([&](int s) { waiting.coverage.covered.at[s] = covered.at[s]; });
    waiting.block = block;
    const int fragments = std::popcount(simd::lane_bits(covered.any_sample()));
    worker_->fragments += fragments;
    batch_.count += fragments > 0 ? 1 : 0;
    if (batch_.count == batch_size_) frame_->probe ? draw_probed() : flush();
  }

  Mask is_dropped(int i) const {
    const Surface& surface = draw_->object.surface;
    const Mask& discarded = batch_.fragments[i].discarded;
    if (draw_->pass != Alpha::cutout || surface.alpha == Alpha::opaque) return discarded;
    return discarded || batch_.colors[i].w < surface.cutoff;
  }

  // Returns the samples that it wrote.
  SampleMask<Samples> merge(int i) {
    const Waiting& waiting = waiting_[i];
    const Owner owner = shaded(packets_[i].id);
    SampleMask<Samples> where = waiting.coverage.covered;
    if (draw_->pass == Alpha::cutout) where = visible_.blocks[waiting.block].test(waiting.coverage, owner);
    if (draw_->pass != Alpha::opaque) {
      const Mask kept = !is_dropped(i);
      for_each_sample<Samples>([&](int s) { where.at[s] = where.at[s] && kept; });
      if (where.empty()) return where;
    }
    if (draw_->pass == Alpha::cutout) {
      visible_.blocks[waiting.block].write(where, waiting.coverage, owner);
      visible_.measure_horizon(waiting.block);
    }

    const Vec3 color = displayable(batch_.colors[i].rgb(), frame_->tone_map);
    if (draw_->pass == Alpha::blend) {
      colors_.blend(waiting.block, where, color, saturate(batch_.colors[i].w));
    } else {
      colors_.replace(waiting.block, where, color);
    }
    return where;
  }

  bool is_probed(int block) const {
    return frame_->probe->touches(tile_->left_of(block), tile_->top_of(block), block_size);
  }

  // Under a probe each batch is one block, so that the values reported belong to it.
  void shade_for(BlockReport& report) {
    const Probe::Settings& settings = frame_->probe->settings;
    const bool with_values = settings.values || settings.inputs != Reads::nothing;
    batch_.count = 1;
    interpolator_.fill_batch(*frame_, *draw_, packets_, batch_);
    const Reads inputs = settings.values ? draw_->object.reads : settings.inputs;
    if (with_values) batch_.watch_sink = watches_.start(batch_.fragments[0], inputs);
    draw_->code->shade(draw_->uniforms, batch_);
    batch_.count = 0;
    batch_.watch_sink = {};
    if (with_values) report.values = watches_.values();
    store_components(batch_.colors[0], report.color);
    report.discarded = simd::lane_bits(is_dropped(0));
  }

  [[gnu::cold]] [[gnu::noinline]] void draw_probed() {
    const Int ids = packets_[0].spread == Spread::one ? packets_[0].id : simd::load(packets_[0].ids);
    const int block = waiting_[0].block;
    BlockReport report = start_report(*frame_, *tile_, block, ids, waiting_[0].coverage.covered.at);
    shade_for(report);
    const SampleMask<Samples> written = merge(0);
    if (!is_probed(block)) return;
    for (int s = 0; s < Samples; ++s) {
      report.written[s] = simd::lane_bits(written.at[s]);
      store_components(colors_.sample(block, s), report.stored[s]);
    }
    frame_->probe->on_draw(report);
  }

  FragmentBatch batch_;
  Packet packets_[FragmentBatch::capacity] = {};
  Waiting waiting_[FragmentBatch::capacity] = {};
  Interpolator interpolator_;
  WatchCollector watches_;

  Visibility<Samples>& visible_;
  TileColors<Samples>& colors_;
  const Frame* frame_ = nullptr;
  const TileArea* tile_ = nullptr;
  Worker* worker_ = nullptr;
  const DrawState* draw_ = nullptr;
  int batch_size_ = 0;
  TriangleId first_id_ = 0, end_id_ = 0;  // The ids that draw_ owns.
};

}  // namespace kiln::stages
