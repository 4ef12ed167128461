// One tile from start to finish, with everything that it touches in the core's own cache:
//   1. opaque triangles write only depth and their id;
//   2. cutouts are shaded, because only their effect knows which fragments exist;
//   3. the opaque samples that are still visible are shaded;
//   4. blended triangles are laid over the result, from far to near;
//   5. the samples are averaged and encoded.
#include <limits>
#include <tuple>

#include "rasterizer/stages/resolve.hpp"
#include "rasterizer/stages/shade.hpp"

namespace kiln::stages {
namespace {

// How many blended layers a pixel may have that the sort of whole objects puts in the wrong order.
constexpr int most_peeled_layers = 64;

template <int Samples>
class TileJob final : public TileMemory {
 public:
  void run(const Frame& frame, Worker& worker, int tile_index) {
    const TileArea tile(frame, tile_index);
    frame_ = &frame;
    tile_ = &tile;
    tile_index_ = tile_index;
    const bool has_triangles = gather_entries();
    if (!frame.probe || frame.probe->touches(tile.left, tile.top, tile_size)) {
      colors_.clear(frame.background);
      shader_.start_tile(frame, tile, worker);
      if (has_triangles || !frame.pixels) find_visible();
      if (frame.pixels) {
        if (has_triangles) shade_visible();
        if (!entries_of(Alpha::blend).empty()) draw_blended(entries_of(Alpha::blend));
        write_pixels();
      } else {
        write_surfaces();
      }
      if (frame.probe && frame.probe->settings.coverage) report_coverage();
    }
    for (Worker& other : frame.workers) other.bins[tile_index].small.clear();
  }

 private:
  using Entries = std::span<const BinEntry>;
  using Block = VisibleBlock<Samples>;

  bool gather_entries() {
    entries_.clear();
    bool has_small = false;
    for (Worker& worker : frame_->workers) {
      Bin& bin = worker.bins[tile_index_];
      entries_.insert(entries_.end(), bin.to_sort.begin(), bin.to_sort.end());
      bin.to_sort.clear();
      has_small = has_small || !bin.small.empty();
    }
    std::sort(entries_.begin(), entries_.end(), [](const BinEntry& a, const BinEntry& b) {
      return std::tie(a.pass, a.order, a.id) < std::tie(b.pass, b.order, b.id);
    });
    return has_small || !entries_.empty();
  }

  Entries entries_of(Alpha pass) const {
    const auto first =
        std::partition_point(entries_.begin(), entries_.end(), [&](auto& e) { return e.pass < pass; });
    return {first, std::partition_point(first, entries_.end(), [&](auto& e) { return e.pass == pass; })};
  }

  void find_visible() {
    tile_->for_each_block([&](int block) { visible_[block].fill(-INFINITY, nobody); });
    std::fill_n(horizon_.rows, blocks_across, -INFINITY);
    for (const BinEntry& entry : entries_of(Alpha::opaque)) draw_opaque(*entry.shape, entry.id);
    for (const Worker& worker : frame_->workers) {
      const std::vector<TriangleId>& ids = worker.bins[tile_index_].small;
      for (std::size_t i = 0; i < ids.size(); ++i) {
        constexpr std::size_t ahead = 8;
        if (i + ahead < ids.size()) __builtin_prefetch(&frame_->triangles[ids[i + ahead]]);
        draw_opaque(frame_->triangles[ids[i]], ids[i]);
      }
    }
    shade_in_order(entries_of(Alpha::cutout));
  }

  [[gnu::noinline]] KILN_FLATTEN void draw_opaque(const Triangle& shape, TriangleId id) {
    cover<Samples>(shape, *tile_, {.hidden_behind = &horizon_, .raise = &horizon_},
                   [&](int block, const Coverage<Samples>& coverage) {
                     visible_[block].write(visible_[block].test(coverage, unshaded(id)), coverage,
                                           unshaded(id));
                   });
  }

  // Calls visit(block, id, coverage, passed) where a triangle is in front of what is visible so far.
  template <class Visit>
  void for_each_in_front(Entries entries, const BlockSet* only, Visit visit) {
    for (const BinEntry& entry : entries) {
      cover<Samples>(*entry.shape, *tile_, {.hidden_behind = &horizon_, .only = only},
                     [&](int block, const Coverage<Samples>& coverage) {
                       const SampleMask<Samples> passed = visible_[block].test(coverage, unshaded(entry.id));
                       if (!passed.empty()) visit(block, entry.id, coverage, passed);
                     });
    }
  }

  [[gnu::noinline]] KILN_FLATTEN void shade_in_order(Entries entries) {
    for_each_in_front(entries, nullptr, [&](auto&&... fragments) { shader_.add(fragments...); });
    shader_.flush();
  }

  [[gnu::noinline]] KILN_FLATTEN void shade_layer(int block, const Block& layer) {
    shader_.add_visible(block, layer);
  }

  void shade_visible() {
    tile_->for_each_block([&](int block) { shade_layer(block, visible_[block]); });
    shader_.flush();
  }

  // Sorting whole objects gets most blocks right. Where it does not, as when surfaces cross, the layers are
  // peeled off one by one. Peeling moves the visible depth forwards, so nothing is drawn twice.
  void draw_blended(Entries entries) {
    BlockSet tangled = entries.size() > 1 ? find_out_of_order(entries) : BlockSet();
    for (int layer = 0; layer < most_peeled_layers && !tangled.empty(); ++layer)
      tangled = peel(entries, tangled);
    shade_in_order(entries);
  }

  [[gnu::noinline]] KILN_FLATTEN BlockSet find_out_of_order(Entries entries) {
    BlockSet started, tangled;
    for_each_in_front(entries, nullptr,
                      [&](int block, TriangleId id, const auto& coverage, const auto& passed) {
                        Block& nearest = layer_[block];
                        if (!started.has(block)) nearest.fill(-INFINITY, nobody);
                        started.add(block);
                        SampleMask<Samples> late;
                        for_each_sample<Samples>([&](int s) {
                          late.at[s] = passed.at[s] && !nearest.is_behind(s, coverage.depth[s], unshaded(id));
                        });
                        if (!late.empty()) tangled.add(block);
                        nearest.write(passed, coverage, unshaded(id));
                      });
    return tangled;
  }

  // Draws, at each sample, the farthest fragment not yet drawn. Returns the blocks that had any.
  [[gnu::noinline]] KILN_FLATTEN BlockSet peel(Entries entries, const BlockSet& blocks) {
    constexpr Owner not_found = std::numeric_limits<Owner>::max();
    blocks.for_each([&](int block) { layer_[block].fill(INFINITY, not_found); });
    BlockSet found;
    for_each_in_front(entries, &blocks, [&](int block, TriangleId id, const auto& coverage, auto passed) {
      Block& farthest = layer_[block];
      for_each_sample<Samples>([&](int s) {
        passed.at[s] = passed.at[s] && !farthest.is_behind(s, coverage.depth[s], unshaded(id));
      });
      farthest.write(passed, coverage, unshaded(id));
      found.add(block);
    });
    found.for_each([&](int block) {
      const Block& farthest = layer_[block];
      shade_layer(block, farthest);
      for_each_sample<Samples>([&](int s) {
        const Mask drawn = farthest.owner[s] != not_found;
        visible_[block].depth[s] = select(drawn, farthest.depth[s], visible_[block].depth[s]);
        visible_[block].owner[s] = select(drawn, farthest.owner[s], visible_[block].owner[s]);
      });
    });
    return found;
  }

  [[gnu::noinline]] KILN_FLATTEN void write_pixels() { resolve(*frame_, *tile_, colors_); }

  [[gnu::noinline]] KILN_FLATTEN void write_surfaces() {
    tile_->for_each_block([&](int block) {
      const Block& visible = visible_[block];
      const Float distance =
          select(visible.owner[0] == nobody, INFINITY, distance_at(*frame_, visible.depth[0]));
      store_block(*frame_, *tile_, block, simd::bits(distance), frame_->distances);
      if (!frame_->nearest_draws) return;
      LaneArray draws(visible.owner[0] >> 1);
      for (std::int32_t& id : draws.values)
        id = id < 0 ? nobody : static_cast<std::int32_t>(frame_->triangles[id].draw);
      store_block(*frame_, *tile_, block, simd::load(draws.values), frame_->nearest_draws);
    });
  }

  [[gnu::cold]] [[gnu::noinline]] void report_coverage() {
    for (const Worker& worker : frame_->workers) {
      for (const TriangleId id : worker.bins[tile_index_].small)
        entries_.push_back({&frame_->triangles[id], id});
    }
    std::stable_sort(entries_.begin(), entries_.end(), [](auto& a, auto& b) { return a.id < b.id; });
    for (const BinEntry& entry : entries_) {
      cover<Samples>(*entry.shape, *tile_, {}, [&](int block, const Coverage<Samples>& coverage) {
        shader_.report_coverage(block, entry.id, coverage);
      });
    }
  }

  Block visible_[tile_blocks];
  Block layer_[tile_blocks];
  Horizon horizon_;
  TileColors<Samples> colors_;
  Shader<Samples> shader_{visible_, colors_};
  std::vector<BinEntry> entries_;
  const Frame* frame_ = nullptr;
  const TileArea* tile_ = nullptr;
  int tile_index_ = 0;
};

template <int Samples>
void run_job(const Frame& frame, Worker& worker, int tile) {
  std::unique_ptr<TileMemory>& memory = worker.tile_memory[Samples == 1 ? 0 : 1];
  if (!memory) memory = std::make_unique<TileJob<Samples>>();
  static_cast<TileJob<Samples>&>(*memory).run(frame, worker, tile);
}

}  // namespace

void draw_tile(const Frame& frame, Worker& worker, int tile) {
  (frame.samples == 1 ? run_job<1> : run_job<4>)(frame, worker, tile);
}

}  // namespace kiln::stages
