// One tile from start to finish, with everything that it touches in the core's own cache.
// draw_tile() and TileJob::draw_colors() are the outline.
#include "rasterizer/stages/blend_order.hpp"
#include "rasterizer/stages/resolve.hpp"
#include "rasterizer/stages/shade.hpp"
#include "rasterizer/stages/surfaces.hpp"
#include "rasterizer/stages/tile_bin.hpp"

namespace kiln::stages {
namespace {

// How many blocks of blended fragments may wait to be sorted at once, unless one block alone has more.
constexpr int most_waiting_fragments = 1024;

template <int Samples>
class TileJob {
 public:
  explicit TileJob(const TileBin& bin) : bin_(bin) {}

  void draw_colors(const PassState& pass, const TileArea& tile, Worker& worker) {
    start(pass, tile, worker, Goal::colors);
    colors_.clear(Film(pass).empty_sample());
    if (const BinEntry* only = bin_.only_entry(); only && hides_whole_tile(*only)) {
      shade_whole_tile(only->id);
    } else if (!bin_.empty()) {
      find_opaque();                                    // They write only their depth and id.
      shade_as_they_come(bin_.entries(Alpha::cutout));  // Only their effect knows which fragments exist.
      shade_visible();                                  // The opaque samples that are still in view.
      draw_blended();                                   // Over the rest, from far to near.
    }
    if (pass.targets.color) write_color(pass, tile, colors_, bin_.empty());
    if (pass.targets.light) write_light(pass, tile, colors_);
    if (pass.probe && pass.probe->settings.coverage) report_coverage();
  }

  const Visibility<Samples>& find_surfaces(const PassState& pass, const TileArea& tile, Worker& worker) {
    start(pass, tile, worker, Goal::surfaces);
    find_opaque();
    shade_as_they_come(bin_.entries(Alpha::cutout));
    shade_as_they_come(bin_.entries(Alpha::blend));
    return visible_;
  }

 private:
  void start(const PassState& pass, const TileArea& tile, Worker& worker, Goal goal) {
    pass_ = &pass;
    tile_ = &tile;
    shader_.start_tile(pass, tile, worker, goal);
    if (pass.probe) reporter_.start_tile(pass);
  }

  Cover<Samples> cover_of(const BinEntry& entry) const { return {pass_->shape_of(entry), *tile_}; }

  bool hides_whole_tile(const BinEntry& entry) const {
    return entry.alpha == Alpha::opaque && cover_of(entry).fills_tile();
  }

  void find_opaque() {
    visible_.clear(*tile_);
    for (const BinEntry& entry : bin_.entries(Alpha::opaque)) write_depth(entry.piece, entry.id);
    bin_.for_each_small([&](TriangleId id) { write_depth(nullptr, id); });
  }

  [[gnu::noinline]] KILN_FLATTEN void write_depth(const Shape2D* piece, TriangleId id) {
    const auto choose = [&](int row, const RowCoverage& coverage) {
      const Mask unhidden = visible_.unhidden(row, coverage);
      visible_.raise_horizon(row, coverage);
      return unhidden;
    };
    cover_of({piece, id}).for_each_block(nullptr, choose, [&](int block, const Coverage<Samples>& coverage) {
      VisibleBlock<Samples>& visible = visible_.blocks[block];
      visible.write(visible.test(coverage.covered, coverage.depth, unshaded(id)), coverage.depth,
                    unshaded(id));
    });
  }

  void shade_as_they_come(TileBin::Entries entries, const BlockSet* only = nullptr) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      constexpr std::size_t ahead = 4;
      if (i + ahead < entries.size()) bin_.prefetch(entries[i + ahead]);
      shade_unhidden(entries[i], only);
    }
    shader_.flush();
  }

  // Shades a triangle where it is in front of what is visible so far.
  [[gnu::noinline]] KILN_FLATTEN void shade_unhidden(const BinEntry& entry, const BlockSet* only) {
    const auto choose = [&](int row, const RowCoverage& coverage) {
      return visible_.unhidden(row, coverage);
    };
    shader_.switch_to(entry.id);
    cover_of(entry).for_each_block(only, choose, [&](int block, const Coverage<Samples>& coverage) {
      shader_.add(block, entry.id, coverage,
                  visible_.blocks[block].test(coverage.covered, coverage.depth, unshaded(entry.id)));
    });
  }

  // While a tile is shaded there is time to fetch its part of the image, a cache line for each block.
  void prefetch_image(int block) const {
    const std::ptrdiff_t pixel =
        std::ptrdiff_t{tile_->top + block / 4} * pass_->width + tile_->left + block % 4 * 16;
    if (pass_->targets.color)
      simd::prefetch(pass_->targets.color, pixel * std::ptrdiff_t{sizeof(Rgba8)} + 48);
  }

  [[gnu::noinline]] KILN_FLATTEN void shade_whole_tile(TriangleId id) {
    shader_.switch_to(id);
    tile_->for_each_block([&](int block) {
      prefetch_image(block);
      shader_.add(block, id, all_samples_of<Samples>(true));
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

  // The bin's order is right for most blocks, and those are blended at once. The fragments of the others are
  // sorted, a few blocks at a time so that they stay in the cache.
  void draw_blended() {
    if (bin_.entries(Alpha::blend).empty()) return;
    order_.find(*pass_, *tile_, bin_.entries(Alpha::blend), visible_);
    if (!order_.plain.empty()) shade_as_they_come(bin_.entries(Alpha::blend), &order_.plain);
    int waiting = 0;
    order_.doubtful.for_each([&](int block) {
      if (waiting > 0 && waiting + order_.triangles[block] > most_waiting_fragments) {
        sort_and_blend();
        waiting = 0;
      }
      layers_.blocks.add(block);
      waiting += order_.triangles[block];
    });
    if (waiting > 0) sort_and_blend();
  }

  // From near to far, so that whatever is solid spares the shading behind it.
  void sort_and_blend() {
    const TileBin::Entries entries = bin_.entries(Alpha::blend);
    chosen_.clear();
    for (std::size_t i = entries.size(); i-- > 0;) {
      if (order_.reach[i].meets(layers_.blocks)) chosen_.push_back(entries[i]);
    }
    shade_as_they_come(chosen_, &layers_.blocks);
    layers_.lay_down(visible_, colors_, pass_->probe ? &reporter_ : nullptr);
    layers_.blocks = {};
  }

  [[gnu::cold]] [[gnu::noinline]] void report_coverage() {
    const auto touched = [](int, const RowCoverage& coverage) { return coverage.touched; };
    for (const BinEntry& entry : bin_.in_order_of_submission()) {
      cover_of(entry).for_each_block(nullptr, touched, [&](int block, const Coverage<Samples>& coverage) {
        if (coverage.covered.empty()) return;
        Packet packet{};
        packet.describe(*tile_, block, entry.id, Spread::one, coverage.covered);
        Float distances[Samples];
        for (int s = 0; s < Samples; ++s) distances[s] = distance_at(*pass_, coverage.depth[s]);
        reporter_.covered(packet, distances);
      });
    }
  }

  Visibility<Samples> visible_;
  TileColors<Samples> colors_;
  BlendOrder<Samples> order_;
  std::vector<BinEntry> chosen_;
  Layers<Samples> layers_;
  Reporter reporter_;
  Shader<Samples> shader_{visible_, colors_, layers_, reporter_};
  const TileBin& bin_;
  const PassState* pass_ = nullptr;
  const TileArea* tile_ = nullptr;
};

// What a worker keeps from tile to tile. Each part is made when it is first needed.
struct Memory final : TileMemory {
  TileBin bin;
  std::unique_ptr<TileJob<1>> one_sample;
  std::unique_ptr<TileJob<4>> four_samples;
  std::unique_ptr<SurfaceWriter> surfaces;
};

template <class Part, class... Arguments>
Part& made(std::unique_ptr<Part>& part, const Arguments&... arguments) {
  if (!part) part = std::make_unique<Part>(arguments...);
  return *part;
}

}  // namespace

void draw_tile(const PassState& pass, Worker& worker, int index) {
  if (!worker.tile_memory) worker.tile_memory = std::make_unique<Memory>();
  auto& [bin, one_sample, four_samples, surfaces] = static_cast<Memory&>(*worker.tile_memory);
  const TileArea tile(pass, index);
  bin.gather(pass, index);
  if (!pass.probe || pass.probe->touches(tile.left, tile.top, tile_size)) {
    if (pass.targets.wants_colors() && pass.samples == 1)
      made(one_sample, bin).draw_colors(pass, tile, worker);
    if (pass.targets.wants_colors() && pass.samples == 4)
      made(four_samples, bin).draw_colors(pass, tile, worker);
    if (pass.targets.wants_surfaces()) {
      bin.drop_backdrops();
      made(surfaces).write(pass, tile, made(one_sample, bin).find_surfaces(pass, tile, worker));
    }
  }
  bin.finish();
}

}  // namespace kiln::stages
