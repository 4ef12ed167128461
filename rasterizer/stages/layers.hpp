// Blended fragments whose order is in doubt. They are shaded as they come, wait here, and are then sorted for
// each sample and laid down from far to near.
#pragma once

#include "rasterizer/stages/report.hpp"
#include "rasterizer/stages/visibility.hpp"

namespace kiln::stages {

template <int Samples>
class Layers {
 public:
  // The blocks whose fragments are to wait.
  BlockSet blocks;

  // `where` are the samples at which it is to be blended.
  void add(const Packet& packet, const Float (&depth)[Samples], const SampleMask<Samples>& where,
           const Vec4& color, bool is_probed) {
    if (count_ == fragments_.size()) fragments_.resize(2 * count_);
    Waiting& fragment = fragments_[count_];
    const FourWords pixels = simd::transpose(
        {{simd::bits(color.x), simd::bits(color.y), simd::bits(color.z), simd::bits(color.w)}});
    for (int i = 0; i < 4; ++i) simd::store(pixels.word[i], fragment.color[i]);
    Float farthest = INFINITY, nearest = -INFINITY;
    for_each_sample<Samples>([&](int s) {
      fragment.depth[s] = select(where.at[s], depth[s], absent);
      farthest = min(select(where.at[s], depth[s], INFINITY), farthest);
      nearest = max(fragment.depth[s], nearest);
    });
    of_block_[packet.block].push_back(
        {simd::min_of_lanes(farthest), -simd::min_of_lanes(-nearest), packet.id, int(count_)});
    if (is_probed) {
      packets_.resize(count_ + 1);
      packets_[count_] = packet;
    }
    ++count_;
  }

  // Blends and forgets all that waits. The reporter may be null.
  void lay_down(const Visibility<Samples>& visible, TileColors<Samples>& colors, Reporter* reporter) {
    colors_ = &colors;
    reporter_ = reporter;
    blocks.for_each([&](int block) {
      std::vector<Ticket>& tickets = of_block_[block];
      std::erase_if(tickets, [&](const Ticket& ticket) {
        return !reporter && ticket.nearest < visible.horizon[block];
      });
      lay_down(block, tickets);
      tickets.clear();
    });
    count_ = 1;
  }

 private:
  static constexpr float absent = -INFINITY;

  struct Waiting {
    Float depth[Samples];
    std::int32_t color[4][lanes];  // Premultiplied. Each lane's four channels are together; see pixel().

    const std::int32_t* pixel(int lane) const { return &color[lane & 3][lane & ~3]; }
    SampleMask<Samples> where() const {
      SampleMask<Samples> mask;
      for_each_sample<Samples>([&](int s) { mask.at[s] = depth[s] > absent; });
      return mask;
    }
  };
  // Fragment 0 is transparent, and stands for none.
  static constexpr int none = 0;

  struct Ticket {
    float farthest, nearest;  // Of its depths.
    TriangleId id;
    int fragment;
    int tangled_with = 0;  // If it starts a tangle: how many after it belong to that.
  };

  // The n-th fragment from the back, at each sample.
  struct Layer {
    Float depth[Samples];
    Int id[Samples], fragment[Samples];
    bool is_mixed = false;  // It is no longer one fragment.
  };

  // In the order of their far ends, most fragments are right at every sample. The others come in tangles.
  [[gnu::noinline]] KILN_FLATTEN void lay_down(int block, std::span<Ticket> tickets) {
    // They came roughly from near to far.
    std::reverse(tickets.begin(), tickets.end());
    std::sort(tickets.begin(), tickets.end(), [](const Ticket& a, const Ticket& b) {
      return a.farthest < b.farthest || (a.farthest == b.farthest && a.id < b.id);
    });
    find_tangles(tickets);
    for (std::size_t first = 0, length = 0; first < tickets.size(); first += length) {
      length = tickets[first].tangled_with + 1;
      if (length > 1) sort_samples(tickets.subspan(first, length));
      for (std::size_t i = 0; i < length; ++i)
        length > 1 && layers_[i].is_mixed ? blend(block, layers_[i])
                                          : blend(block, tickets[first + i].fragment);
    }
  }

  // A fragment that is behind an earlier one at any sample is tangled with all that reach as near as its far
  // end.
  void find_tangles(std::span<Ticket> tickets) {
    Float nearest[Samples];
    std::fill_n(nearest, Samples, absent);
    tangles_.clear();
    for (std::size_t i = 0; i < tickets.size(); ++i) {
      Mask is_late = false;
      for_each_sample<Samples>([&](int s) {
        const Float& depth = fragments_[tickets[i].fragment].depth[s];
        is_late = is_late || (depth <= nearest[s] && depth > absent);
        nearest[s] = max(depth, nearest[s]);
      });
      // Each of `tangles_` starts a tangle or is alone, and has the nearest depth of it and all before.
      Ticket* first = &tickets[i];
      const float reach = std::max(first->nearest, tangles_.empty() ? absent : tangles_.back()->nearest);
      if (simd::any_lane(is_late)) {
        for (; !tangles_.empty() && tangles_.back()->nearest >= tickets[i].farthest; tangles_.pop_back())
          first = tangles_.back();
      }
      first->tangled_with = int(&tickets[i] - first);
      first->nearest = reach;
      tangles_.push_back(first);
    }
  }

  void blend(int block, int number) {
    const Waiting& fragment = fragments_[number];
    const auto row = [&](int i) { return simd::load(fragment.color[i]); };
    colors_->blend(block, fragment.where(), as_color(simd::transpose({{row(0), row(1), row(2), row(3)}})));
    if (reporter_) reporter_->drawn(packets_[number], fragment.where(), fragment.where(), *colors_);
  }

  void blend(int block, const Layer& layer) {
    colors_->blend_each_sample(block, [&](int s) {
      const LaneArray numbers(layer.fragment[s]);
      return as_color(simd::load_four([&](int lane) { return fragments_[numbers[lane]].pixel(lane); }));
    });
    if (reporter_) report(layer);
  }

  // Fills `layers_` with a tangle in each sample's own order. The lanes are sorted side by side, by Shell's
  // method, which costs little where they are in order and is far from quadratic where they are not.
  void sort_samples(std::span<const Ticket> tangle) {
    stack_layers(tangle);
    std::size_t gap = 1;
    while (3 * gap + 1 < tangle.size() / 4) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
      for (std::size_t next = gap; next < tangle.size(); ++next) {
        for (std::size_t i = next; i >= gap && put_in_order(layers_[i - gap], layers_[i]);) i -= gap;
      }
    }
  }

  // A sample that a fragment leaves out repeats the depth and id of the nearest before it, and so stays put.
  void stack_layers(std::span<const Ticket> tickets) {
    if (layers_.size() < tickets.size()) layers_.resize(tickets.size());
    for_each_sample<Samples>([&](int s) {
      Float nearest = -INFINITY;
      Int nearest_id = -1;
      for (std::size_t i = 0; i < tickets.size(); ++i) {
        const Waiting& fragment = fragments_[tickets[i].fragment];
        const Mask is_there = fragment.depth[s] > absent;
        Layer& layer = layers_[i];
        const Float depth = layer.depth[s] = select(is_there, fragment.depth[s], nearest);
        const Int id = layer.id[s] = select(is_there, Int(tickets[i].id), nearest_id);
        layer.fragment[s] = select(is_there, Int(tickets[i].fragment), none);
        layer.is_mixed = false;
        const Mask is_nearer = is_in_front(depth, id, nearest, nearest_id);
        nearest = select(is_nearer, depth, nearest);
        nearest_id = select(is_nearer, id, nearest_id);
      }
    });
  }

  // Returns whether any sample had to change places.
  static bool put_in_order(Layer& back, Layer& front) {
    SampleMask<Samples> wrong;
    for_each_sample<Samples>(
        [&](int s) { wrong.at[s] = is_in_front(back.depth[s], back.id[s], front.depth[s], front.id[s]); });
    if (wrong.empty()) return false;
    for_each_sample<Samples>([&](int s) {
      const auto exchange = [&](auto& a, auto& b) {
        const auto new_a = select(wrong.at[s], b, a);
        b = select(wrong.at[s], a, b);
        a = new_a;
      };
      exchange(back.depth[s], front.depth[s]);
      exchange(back.id[s], front.id[s]);
      exchange(back.fragment[s], front.fragment[s]);
    });
    return back.is_mixed = front.is_mixed = true;
  }

  static Vec4 as_color(const FourWords& words) {
    return intBitsToFloat(IVec4(words.word[0], words.word[1], words.word[2], words.word[3]));
  }

  [[gnu::cold]] [[gnu::noinline]] void report(Layer layer) {
    while (true) {
      int last = none;
      for (const Int& fragments : layer.fragment) last = max(last, simd::max_of_lanes(fragments));
      if (last == none) return;
      SampleMask<Samples> written;
      for (int s = 0; s < Samples; ++s) {
        written.at[s] = layer.fragment[s] == last;
        layer.fragment[s] = select(written.at[s], Int(none), layer.fragment[s]);
      }
      reporter_->drawn(packets_[last], fragments_[last].where(), written, *colors_);
    }
  }

  std::vector<Waiting> fragments_ = std::vector<Waiting>(1);
  std::size_t count_ = 1;
  std::vector<Packet> packets_;  // Of the fragments, under a probe.
  std::vector<Ticket> of_block_[tile_blocks];
  std::vector<Ticket*> tangles_;
  std::vector<Layer> layers_;
  TileColors<Samples>* colors_ = nullptr;
  Reporter* reporter_ = nullptr;
};

}  // namespace kiln::stages
