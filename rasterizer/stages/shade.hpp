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
  Shader(VisibleBlock<Samples>* visible, TileColors<Samples>& colors) : visible_(visible), colors_(colors) {}

  void start_tile(const Frame& frame, const TileArea& tile, Worker& worker) {
    frame_ = &frame;
    tile_ = &tile;
    worker_ = &worker;
    draw_ = nullptr;
    first_id_ = end_id_ = 0;
    batch_.count = 0;
    interpolator_.start_tile();
  }

  // One triangle's fragments in a block. A cutout's depth is written later, for the fragments that it keeps.
  void add(int block, TriangleId id, const Coverage<Samples>& coverage, const SampleMask<Samples>& passed) {
    switch_to(id);
    Waiting& waiting = waiting_[batch_.count];
    if (draw_->pass == Alpha::cutout) {
      for_each_sample<Samples>([&](int s) { waiting.coverage.depth[s] = coverage.depth[s]; });
    }
    add_block(block, id, id, Spread::one, passed);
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
      add_block(block, first / 2, first / 2, Spread::one, same);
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
      add_block(block, latest, ids, spread, taken);
    }
  }

  [[gnu::noinline]] KILN_FLATTEN void flush() {
    if (batch_.count == 0) return;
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
      interpolate(block, id, id, Spread::one);
      shade_for(report);
    }
    frame_->probe->on_cover(report);
  }

 private:
  // Where a block of the batch goes once it is shaded.
  struct Waiting {
    Coverage<Samples> coverage;
    int block;
    TriangleId id;
  };

  // A batch holds one draw.
  void switch_to(TriangleId id) {
    if (id >= first_id_ && id < end_id_) return;
    flush();
    const std::uint32_t draw = frame_->triangles[id].draw;
    draw_ = &frame_->draws[draw];
    first_id_ = frame_->first_ids[draw];
    end_id_ = frame_->first_ids[draw + 1];
  }

  void interpolate(int block, TriangleId id, const Int& ids, Spread spread) {
    const Object& object = draw_->object;
    Fragment& in = batch_.fragments[batch_.count];
    const Reads stale = without(std::exchange(filled_[batch_.count], object.reads), object.reads);
    if (stale != Reads::nothing) Interpolator::clear(in, stale);
    in.discarded = false;
    in.time = frame_->world.time;
    in.resolution = frame_->world.resolution;
    in.object = &object;
    in.world = object.world;

    const int left = tile_->left_of(block), top = tile_->top_of(block);
    if (spread == Spread::one) {
      interpolator_.one_triangle(*frame_, *draw_, id, left, top, in);
    } else if (spread == Spread::per_quad) {
      Interpolator::many_triangles<Spread::per_quad>(*frame_, *draw_, ids, left, top, in);
    } else {
      Interpolator::many_triangles<Spread::per_lane>(*frame_, *draw_, ids, left, top, in);
    }
  }

  void add_block(int block, TriangleId id, const Int& ids, Spread spread,
                 const SampleMask<Samples>& covered) {
    interpolate(block, id, ids, spread);
    Waiting& waiting = waiting_[batch_.count];
    waiting.coverage.covered = covered;
    waiting.block = block;
    waiting.id = id;
    worker_->fragments += std::popcount(simd::lane_bits(covered.any_sample()));
    if (frame_->probe) [[unlikely]] {
      draw_probed(ids);
    } else if (++batch_.count == FragmentBatch::capacity) {
      flush();
    }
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
    SampleMask<Samples> where = waiting.coverage.covered;
    if (draw_->pass == Alpha::cutout)
      where = visible_[waiting.block].test(waiting.coverage, shaded(waiting.id));
    if (draw_->pass != Alpha::opaque) {
      const Mask kept = !is_dropped(i);
      for_each_sample<Samples>([&](int s) { where.at[s] = where.at[s] && kept; });
      if (where.empty()) return where;
    }
    if (draw_->pass == Alpha::cutout)
      visible_[waiting.block].write(where, waiting.coverage, shaded(waiting.id));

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
    const bool with_values = frame_->probe->settings.values;
    if (with_values) batch_.watch_sink = watches_.start(batch_.fragments[0]);
    batch_.count = 1;
    draw_->code->shade(draw_->uniforms, batch_);
    batch_.count = 0;
    batch_.watch_sink = {};
    if (with_values) report.values = watches_.values();
    store_components(batch_.colors[0], report.color);
    report.discarded = simd::lane_bits(is_dropped(0));
  }

  [[gnu::cold]] [[gnu::noinline]] void draw_probed(const Int& ids) {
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
  Waiting waiting_[FragmentBatch::capacity] = {};
  Interpolator interpolator_;
  Reads filled_[FragmentBatch::capacity] = {};
  WatchCollector watches_;

  VisibleBlock<Samples>* visible_;
  TileColors<Samples>& colors_;
  const Frame* frame_ = nullptr;
  const TileArea* tile_ = nullptr;
  Worker* worker_ = nullptr;
  const DrawState* draw_ = nullptr;
  TriangleId first_id_ = 0, end_id_ = 0;  // The ids that draw_ owns.
};

}  // namespace kiln::stages
