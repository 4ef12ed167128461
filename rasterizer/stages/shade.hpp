// Collects blocks of fragments, runs their effect on a batch at a time, and merges the colours into the tile.
#pragma once

#include "rasterizer/stages/discard_edges.hpp"
#include "rasterizer/stages/layers.hpp"
#include "rasterizer/stages/surfaces.hpp"

namespace kiln::stages {

// What a walk through a tile is for.
enum class Goal {
  colors,
  surfaces,  // The nearest at each pixel's centre. A blended one counts where its alpha reaches its cutoff.
};

template <int Samples>
class Shader {
 public:
  Shader(Visibility<Samples>& visible, TileColors<Samples>& colors, Layers<Samples>& layers,
         Reporter& reporter)
      : visible_(visible), colors_(colors), layers_(layers), reporter_(reporter) {}

  void start_tile(const PassState& pass, const TileArea& tile, Worker& worker, Goal goal) {
    pass_ = &pass;
    tile_ = &tile;
    worker_ = &worker;
    goal_ = goal;
    is_probed_ = pass.probe && goal == Goal::colors;
    draw_ = nullptr;
    first_id_ = end_id_ = 0;
    batch_.start_tile();
    edges_.start_tile();
  }

  // A batch holds one draw. Call this before adding a triangle's blocks.
  void switch_to(TriangleId id) {
    if (id >= first_id_ && id < end_id_) return;
    flush();
    const std::uint32_t draw = pass_->triangles[id].draw;
    draw_ = &pass_->draws[draw];
    first_id_ = pass_->first_ids[draw];
    end_id_ = pass_->first_ids[draw + 1];
  }

  // One triangle's fragments in a block, if there are any.
  void add(int block, TriangleId id, const SampleMask<Samples>& covered) {
    add_packet(block, id, Spread::one, covered, covered);
  }

  // The same for a cutout or a blended triangle, whose depth is needed once it is shaded.
  // `passed` is in front of what is visible so far.
  void add(int block, TriangleId id, const Coverage<Samples>& coverage, const SampleMask<Samples>& passed) {
    for_each_sample<Samples>([&](int s) { depths_[batch_.count][s] = coverage.depth[s]; });
    if (draw_->alpha == Alpha::blend)
      for_each_sample<Samples>([&](int s) { passed_[batch_.count].at[s] = passed.at[s]; });
    add_packet(block, id, Spread::one, coverage.covered, passed);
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
      simd::store(ids, batch_.packets[batch_.count].ids);
      add_packet(block, latest, spread, taken, taken);
    }
  }

  [[gnu::noinline]] KILN_FLATTEN void flush() {
    if (batch_.count == 0) return;
    batch_.shade(*pass_, *draw_);
    if (draw_->alpha == Alpha::opaque) {
      for (int i = 0; i < batch_.count; ++i) merge_opaque(batch_.packets[i], batch_.colors[i]);
    } else {
      const bool blends = draw_->alpha == Alpha::blend;
      const AlphaTest test = blends && goal_ == Goal::surfaces && !pass_->targets.layers
                                 ? AlphaTest::computed
                                 : alpha_test_of(draw_->object.surface);
      const bool has_sharp_discards = draw_->code->may_discard && draw_->object.smooths_discards;
      if (Samples == 4 && (has_sharp_discards || test == AlphaTest::computed)) {
        merge_with_smooth_edges(test);
      } else if (blends && goal_ == Goal::colors && layers_.blocks.empty() && !is_probed_) {
        blend_in_order();
      } else {
        merge_all(test);
      }
    }
    batch_.count = 0;
  }

 private:
  // An empty block is written and then not counted, which is cheaper than a branch that is hard to guess.
  void add_packet(int block, TriangleId id, Spread spread, const SampleMask<Samples>& covered,
                  const SampleMask<Samples>& passed) {
    batch_.packets[batch_.count].describe(*tile_, block, id, spread, covered);
    const int fragments = std::popcount(simd::lane_bits(passed.any_sample()));
    worker_->fragments += fragments;
    batch_.count += fragments > 0 ? 1 : 0;
    if (batch_.count == Batch::capacity) flush();
  }

  void merge_opaque(const Packet& packet, const Vec4& returned) {
    const SampleMask<Samples> where = packet.samples<Samples>();
    colors_.replace(packet.block, where, as_light(returned.rgb()));
    if (is_probed_)
      reporter_.drawn(packet, all_samples_of<Samples>(true), packet.samples<Samples>(), colors_);
  }

  // What merge() comes to when nothing is to be sorted, so that no depth has changed since add().
  [[gnu::noinline]] KILN_FLATTEN void blend_in_order() {
    for (int i = 0; i < batch_.count; ++i) {
      const SampleMask<Samples> where = passed_[i] && !batch_.fragments[i].discarded;
      if (!where.empty()) colors_.blend(batch_.packets[i].block, where, premultiplied(batch_.colors[i]));
    }
  }

  [[gnu::noinline]] KILN_FLATTEN void merge_all(AlphaTest test) {
    for (int i = 0; i < batch_.count; ++i) merge(batch_, i, depths_[i], test);
  }

  [[gnu::noinline]] KILN_FLATTEN void merge_with_smooth_edges(AlphaTest test) {
    const AlphaTest smoothed = test == AlphaTest::computed ? test : AlphaTest::none;
    edges_.look_at_corners(*pass_, *draw_, smoothed, batch_);
    for (int i = 0; i < batch_.count; ++i) {
      const Batch* samples = edges_.split(*pass_, *draw_, smoothed, batch_, i);
      merge(batch_, i, depths_[i], test);
      for (int s = 0; samples && s < samples->count; ++s) merge(*samples, s, depths_[i], test);
    }
  }

  SampleMask<Samples> kept_samples(const Batch& batch, int i, AlphaTest test) const {
    const Mask kept = !dropped_pixels(*draw_, test, batch, i);
    if (test != AlphaTest::textured) return all_samples_of<Samples>(kept);
    const std::uint32_t primitive = pass_->triangles[batch.packets[i].id].primitive;
    return solid_samples<Samples>(draw_->object, primitive, batch.packets[i], batch.fragments[i],
                                  batch.colors[i].w) &&
           kept;
  }

  void hide_behind(const Packet& packet, const SampleMask<Samples>& where, const Float (&depths)[Samples]) {
    visible_.blocks[packet.block].write(where, depths, shaded(packet.id));
    visible_.measure_horizon(packet.block);
  }

  // A cutout or a blended fragment.
  void merge(const Batch& batch, int i, const Float (&depths)[Samples], AlphaTest test) {
    const Packet& packet = batch.packets[i];
    const int block = packet.block;
    const SampleMask<Samples> kept = kept_samples(batch, i, test);
    if (kept.empty() && !is_probed_) return;
    const SampleMask<Samples> where =
        visible_.blocks[block].test(packet.samples<Samples>() && kept, depths, unshaded(packet.id));

    if (where.empty()) {
      // Nothing to draw, but a probe is still told.
    } else if (goal_ == Goal::surfaces && draw_->alpha == Alpha::blend && pass_->targets.layers) {
      note_blended(*pass_, *tile_, packet, where.at[0], depths[0], batch.colors[i].w, *worker_);
    } else if (draw_->alpha == Alpha::cutout || goal_ == Goal::surfaces) {
      hide_behind(packet, where, depths);
      if (goal_ == Goal::colors) colors_.replace(block, where, as_light(batch.colors[i].rgb()));
    } else if (const Vec4 color = premultiplied(batch.colors[i]); layers_.blocks.has(block)) {
      // What is quite clear changes nothing, and so need not be sorted.
      const SampleMask<Samples> shown = where && (color.w > 0 || Mask(is_probed_));
      if (!shown.empty()) layers_.add(packet, depths, shown, color, is_probed_);
      // What is solid hides all behind it, which then need not be shaded. A probe is shown every layer.
      if (simd::any_lane(color.w == 1) && !is_probed_) hide_behind(packet, where && color.w == 1, depths);
      return;
    } else {
      colors_.blend(block, where, color);
    }
    if (is_probed_) [[unlikely]]
      reporter_.drawn(packet, SampleMask(kept), SampleMask(where), colors_);
  }

  Batch batch_;
  Float depths_[Batch::capacity][Samples];
  SampleMask<Samples> passed_[Batch::capacity];
  DiscardEdges edges_;

  Visibility<Samples>& visible_;
  TileColors<Samples>& colors_;
  Layers<Samples>& layers_;
  Reporter& reporter_;
  const PassState* pass_ = nullptr;
  const TileArea* tile_ = nullptr;
  Worker* worker_ = nullptr;
  const DrawState* draw_ = nullptr;
  TriangleId first_id_ = 0, end_id_ = 0;  // The ids that draw_ owns.
  Goal goal_ = Goal::colors;
  bool is_probed_ = false;
};

}  // namespace kiln::stages
