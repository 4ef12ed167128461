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
    gather_entries();
    if (!frame.probe || frame.probe->touches(tile.left, tile.top, tile_size)) {
      colors_.clear(frame.background);
      shader_.start_tile(frame, tile, worker);
      if (frame.pixels && !has_small_ && entries_.empty()) {
        fill_with_background(frame, tile, colors_.background());
      } else if (frame.pixels) {
        draw();
        write_pixels();
      } else {
        find_visible();
        write_surfaces();
      }
      if (frame.probe && frame.probe->settings.coverage) report_coverage();
    }
    for (Worker& other : frame.workers) other.bins[tile_index].small.clear();
  }

 private:
  using Entries = std::span<const BinEntry>;
  using Block = VisibleBlock<Samples>;

  void gather_entries() {
    entries_.clear();
    has_small_ = false;
    for (Worker& worker : frame_->workers) {
      Bin& bin = worker.bins[tile_index_];
      entries_.insert(entries_.end(), bin.to_sort.begin(), bin.to_sort.end());
      bin.to_sort.clear();
      has_small_ = has_small_ || !bin.small.empty();
    }
    std::sort(entries_.begin(), entries_.end(), [](const BinEntry& a, const BinEntry& b) {
      return std::tie(a.pass, a.order, a.id) < std::tie(b.pass, b.order, b.id);
    });
  }

  Entries entries_of(Alpha pass) const {
    const auto first =
        std::partition_point(entries_.begin(), entries_.end(), [&](auto& e) { return e.pass < pass; });
    return {first, std::partition_point(first, entries_.end(), [&](auto& e) { return e.pass == pass; })};
  }

  void draw() {
    if (!has_small_ && entries_.size() == 1 && entries_[0].pass == Alpha::opaque &&
        Cover<Samples>(*entries_[0].shape, *tile_).fills_tile()) {
      shade_whole_tile(entries_[0].id);
      return;
    }
    find_visible();
    shade_visible();
    draw_blended(entries_of(Alpha::blend));
  }

  void find_visible() {
    visible_.clear(*tile_);
    for (const BinEntry& entry : entries_of(Alpha::opaque)) draw_opaque(*entry.shape, entry.id);
    for (const Worker& worker : frame_->workers) {
      const std::vector<TriangleId>& ids = worker.bins[tile_index_].small;
      for (std::size_t i = 0; i < ids.size(); ++i) {
        constexpr std::size_t ahead = 8;
        if (i + ahead < ids.size()) simd::prefetch(&frame_->triangles[ids[i + ahead]]);
        draw_opaque(frame_->triangles[ids[i]], ids[i]);
      }
    }
    draw_cutouts(entries_of(Alpha::cutout));
  }

  [[gnu::noinline]] KILN_FLATTEN void draw_opaque(const Triangle& shape, TriangleId id) {
    const auto choose = [&](int row, const RowCoverage& coverage) {
      const Mask unhidden = visible_.unhidden(row, coverage);
      visible_.raise_horizon(row, coverage);
      return unhidden;
    };
    Cover<Samples>(shape, *tile_)
        .for_each_block(nullptr, choose, [&](int block, const Coverage<Samples>& coverage) {
          Block& visible = visible_.blocks[block];
          visible.write(visible.test(coverage, unshaded(id)), coverage, unshaded(id));
        });
  }

  // Calls visit(block, coverage, passed), where `passed` is in front of what
  // is visible so far and may be empty.
  template <class Visit>
  void test_depth(const BinEntry& entry, const BlockSet* only, Visit visit) {
    const auto choose = [&](int row, const RowCoverage& coverage) {
      return visible_.unhidden(row, coverage);
    };
    Cover<Samples>(*entry.shape, *tile_)
        .for_each_block(only, choose, [&](int block, const Coverage<Samples>& coverage) {
          visit(block, coverage, visible_.blocks[block].test(coverage, unshaded(entry.id)));
        });
  }

  // A crowd has too many draws for the cache, so each is asked for a few triangles ahead.
  void prefetch_after(const BinEntry& entry) const {
    constexpr std::ptrdiff_t ahead = 4;
    if (&entries_.back() - &entry < ahead) return;
    const BinEntry& coming = (&entry)[ahead];
    simd::prefetch(coming.shape);
    simd::prefetch(&frame_->first_ids[coming.draw]);
    for (std::ptrdiff_t byte = 0; byte < std::ptrdiff_t{sizeof(DrawState)}; byte += 64) {
      simd::prefetch(&frame_->draws[coming.draw], byte);
    }
  }

  [[gnu::noinline]] KILN_FLATTEN void draw_cutouts(Entries entries) {
    for (const BinEntry& entry : entries) {
      prefetch_after(entry);
      shader_.switch_to(entry.id);
      test_depth(entry, nullptr, [&](int block, const auto& coverage, const auto& passed) {
        shader_.add_cutout(block, entry.id, coverage, passed);
      });
    }
    shader_.flush();
  }

  // While a tile is shaded there is time to fetch its part of the image, a cache line for each block.
  void prefetch_image(int block) const {
    const std::ptrdiff_t pixel =
        std::ptrdiff_t{tile_->top + block / 4} * frame_->width + tile_->left + block % 4 * 16;
    simd::prefetch(frame_->pixels, pixel * std::ptrdiff_t{sizeof(Rgba8)} + 48);
  }

  [[gnu::noinline]] KILN_FLATTEN void shade_whole_tile(TriangleId id) {
    SampleMask<Samples> all;
    for_each_sample<Samples>([&](int s) { all.at[s] = true; });
    shader_.switch_to(id);
    tile_->for_each_block([&](int block) {
      prefetch_image(block);
      shader_.add(block, id, all);
    });
    shader_.flush();
  }

  [[gnu::noinline]] KILN_FLATTEN void shade_visible() {
    tile_->for_each_block([&](int block) {
      prefetch_image(block);
      shader_.add_visible(block, visible_.blocks[block]);
    });
    shader_.flush();
  }

  // Sorting whole objects gets most blocks right. Where it does not, as when surfaces cross, the layers are
  // peeled off one by one. Peeling moves the visible depth forwards, so nothing is drawn twice.
  [[gnu::noinline]] KILN_FLATTEN void draw_blended(Entries entries) {
    BlockSet tangled =
        entries.size() > 1 ? find_out_of_order(entries, find_overlapping(entries)) : BlockSet();
    for (int layer = 0; layer < most_peeled_layers && !tangled.empty(); ++layer)
      tangled = peel(entries, tangled);
    for (const BinEntry& entry : entries) {
      prefetch_after(entry);
      shader_.switch_to(entry.id);
      test_depth(entry, nullptr,
                 [&](int block, const auto&, const auto& passed) { shader_.add(block, entry.id, passed); });
    }
    shader_.flush();
  }

  // The blocks in which a triangle is not plainly in front of all before it.
  [[gnu::noinline]] KILN_FLATTEN BlockSet find_overlapping(Entries entries) {
    BlockSet overlapping;
    Float nearest[blocks_across];
    std::fill_n(nearest, blocks_across, -INFINITY);
    for (const BinEntry& entry : entries) {
      const Cover<Samples> cover(*entry.shape, *tile_);
      for (int row = cover.rows().first; row <= cover.rows().last; ++row) {
        const RowCoverage coverage = cover.row(row);
        overlapping.add_row(row, coverage.touched && !(coverage.farthest > nearest[row]));
        nearest[row] = select(coverage.touched, max(coverage.nearest, nearest[row]), nearest[row]);
      }
    }
    return overlapping;
  }

  [[gnu::noinline]] KILN_FLATTEN BlockSet find_out_of_order(Entries entries, const BlockSet& suspects) {
    BlockSet tangled;
    if (suspects.empty()) return tangled;
    suspects.for_each([&](int block) { layer_[block].fill(-INFINITY, nobody); });
    for (const BinEntry& entry : entries) {
      const Owner owner = unshaded(entry.id);
      test_depth(entry, &suspects, [&](int block, const auto& coverage, const auto& passed) {
        Block& nearest = layer_[block];
        SampleMask<Samples> late;
        for_each_sample<Samples>(
            [&](int s) { late.at[s] = passed.at[s] && !nearest.is_behind(s, coverage.depth[s], owner); });
        if (!late.empty()) tangled.add(block);
        nearest.write(passed, coverage, owner);
      });
    }
    return tangled;
  }

  // Draws, at each sample, the farthest fragment not yet drawn. Returns the blocks that had any.
  [[gnu::noinline]] KILN_FLATTEN BlockSet peel(Entries entries, const BlockSet& blocks) {
    constexpr Owner not_found = std::numeric_limits<Owner>::max();
    blocks.for_each([&](int block) { layer_[block].fill(INFINITY, not_found); });
    BlockSet found;
    for (const BinEntry& entry : entries) {
      const Owner owner = unshaded(entry.id);
      test_depth(entry, &blocks, [&](int block, const auto& coverage, auto passed) {
        if (passed.empty()) return;
        Block& farthest = layer_[block];
        for_each_sample<Samples>(
            [&](int s) { passed.at[s] = passed.at[s] && !farthest.is_behind(s, coverage.depth[s], owner); });
        farthest.write(passed, coverage, owner);
        found.add(block);
      });
    }
    found.for_each([&](int block) {
      const Block& farthest = layer_[block];
      shader_.add_visible(block, farthest);
      for_each_sample<Samples>([&](int s) {
        const Mask drawn = farthest.owner[s] != not_found;
        visible_.blocks[block].depth[s] = select(drawn, farthest.depth[s], visible_.blocks[block].depth[s]);
        visible_.blocks[block].owner[s] = select(drawn, farthest.owner[s], visible_.blocks[block].owner[s]);
      });
    });
    return found;
  }

  [[gnu::noinline]] KILN_FLATTEN void write_pixels() { resolve(*frame_, *tile_, colors_); }

  [[gnu::noinline]] KILN_FLATTEN void write_surfaces() {
    tile_->for_each_block([&](int block) {
      const Block& visible = visible_.blocks[block];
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
      const auto touched = [](int, const RowCoverage& coverage) { return coverage.touched; };
      Cover<Samples>(*entry.shape, *tile_)
          .for_each_block(nullptr, touched, [&](int block, const Coverage<Samples>& coverage) {
            shader_.report_coverage(block, entry.id, coverage);
          });
    }
  }

  Visibility<Samples> visible_;
  Block layer_[tile_blocks];
  TileColors<Samples> colors_;
  Shader<Samples> shader_{visible_, colors_};
  std::vector<BinEntry> entries_;
  const Frame* frame_ = nullptr;
  const TileArea* tile_ = nullptr;
  int tile_index_ = 0;
  bool has_small_ = false;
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
