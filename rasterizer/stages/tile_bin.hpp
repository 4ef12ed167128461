// One tile's triangles, from the bins of all the workers.
#pragma once

#include <tuple>

#include "rasterizer/stages/stages.hpp"

namespace kiln::stages {

class TileBin {
 public:
  using Entries = std::span<const BinEntry>;

  // Takes the entries that need sorting. The small triangles stay where they are until finish().
  void gather(const PassState& pass, int tile) {
    pass_ = &pass;
    tile_ = tile;
    entries_.clear();
    has_small_ = false;
    for (Worker& worker : pass.workers) {
      Bin& bin = worker.bins[tile];
      entries_.insert(entries_.end(), bin.to_sort.begin(), bin.to_sort.end());
      bin.to_sort.clear();
      has_small_ = has_small_ || !bin.small.empty();
    }
    std::sort(entries_.begin(), entries_.end(), [](const BinEntry& a, const BinEntry& b) {
      return std::tie(a.alpha, a.order, a.draw, a.order_in_draw, a.id) <
             std::tie(b.alpha, b.order, b.draw, b.order_in_draw, b.id);
    });
  }

  void finish() {
    for (Worker& worker : pass_->workers) worker.bins[tile_].small.clear();
  }

  bool empty() const { return !has_small_ && entries_.empty(); }
  // Null unless there is just one triangle.
  const BinEntry* only_entry() const {
    return !has_small_ && entries_.size() == 1 ? entries_.data() : nullptr;
  }

  Entries entries(Alpha alpha) const {
    const auto first =
        std::partition_point(entries_.begin(), entries_.end(), [&](auto& e) { return e.alpha < alpha; });
    return {first, std::partition_point(first, entries_.end(), [&](auto& e) { return e.alpha == alpha; })};
  }

  // Calls visit(id) for each small opaque triangle.
  template <class Visit>
  void for_each_small(Visit visit) const {
    for (const Worker& worker : pass_->workers) {
      const std::vector<TriangleId>& ids = worker.bins[tile_].small;
      for (std::size_t i = 0; i < ids.size(); ++i) {
        constexpr std::size_t ahead = 8;
        if (i + ahead < ids.size()) simd::prefetch(&pass_->triangles[ids[i + ahead]]);
        visit(ids[i]);
      }
    }
  }

  // A crowd has too many draws for the cache, so each is asked for a few triangles ahead.
  void prefetch(const BinEntry& coming) const {
    simd::prefetch(coming.piece);
    simd::prefetch(&pass_->triangles[coming.id]);
    simd::prefetch(&pass_->first_ids[coming.draw]);
    for (std::ptrdiff_t byte = 0; byte < std::ptrdiff_t{sizeof(DrawState)}; byte += 64) {
      simd::prefetch(&pass_->draws[coming.draw], byte);
    }
  }

  void drop_backdrops() {
    std::erase_if(entries_, [&](const BinEntry& entry) { return pass_->draws[entry.draw].is_backdrop; });
  }

  std::vector<BinEntry> in_order_of_submission() const {
    std::vector<BinEntry> all = entries_;
    for_each_small([&](TriangleId id) { all.push_back({nullptr, id}); });
    std::stable_sort(all.begin(), all.end(), [](auto& a, auto& b) { return a.id < b.id; });
    return all;
  }

 private:
  const PassState* pass_ = nullptr;
  int tile_ = 0;
  std::vector<BinEntry> entries_;
  bool has_small_ = false;
};

}  // namespace kiln::stages
