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
    for_each_sample<Samples>([&](int s) { simd::store(depth[s], fragment.depth[s]); });
    fragment.where = where;
    // Lanes 3 and 12 lie on either side of the block's middle.
    of_block_[packet.block].push_back({fragment.depth[0][3] + fragment.depth[0][12], packet.id, int(count_)});
    if (is_probed) {
      packets_.resize(count_ + 1);
      packets_[count_] = packet;
    }
    ++count_;
  }

  // Blends and forgets all that waits. The reporter may be null.
  [[gnu::noinline]] KILN_FLATTEN void lay_down(TileColors<Samples>& colors, Reporter* reporter) {
    blocks.for_each([&](int block) {
      std::vector<Ticket>& tickets = of_block_[block];
      sort(tickets);
      for (std::size_t i = 0; i < tickets.size(); ++i) {
        const Layer& layer = layers_[i];
        if (layer.is_mixed) {
          colors.blend_each_sample(block, [&](int s) { return gather_colors(layer.fragment[s]); });
        } else {
          const Waiting& fragment = fragments_[tickets[i].fragment];
          colors.blend(block, fragment.where, color_of(fragment));
        }
        if (reporter) report(layer, colors, *reporter);
      }
      tickets.clear();
    });
    count_ = 1;
  }

 private:
  struct alignas(64) Waiting {
    std::int32_t color[4][lanes];  // Premultiplied. Each lane's four channels are together; see pixel().
    float depth[Samples][lanes];
    SampleMask<Samples> where;

    const std::int32_t* pixel(int lane) const { return &color[lane & 3][lane & ~3]; }
  };
  // Fragment 0 is transparent, and stands for none.
  static constexpr int none = 0;

  struct Ticket {
    float depth;  // At the block's middle.
    TriangleId id;
    int fragment;
  };

  // The n-th fragment from the back, at each sample.
  struct Layer {
    Float depth[Samples];
    Int id[Samples], fragment[Samples];
    bool is_mixed = false;  // It is no longer one fragment.
  };

  // Sorting by the middle of the block gets most samples right. The lanes are then sorted side by side, by
  // Shell's method, which costs little where they are in order and is far from quadratic where they are not.
  void sort(std::vector<Ticket>& tickets) {
    // As whole numbers, since a wild triangle's depth may be NaN.
    const auto rank = [](const Ticket& ticket) {
      const std::int32_t bits = std::bit_cast<std::int32_t>(ticket.depth);
      return std::int64_t{bits < 0 ? bits ^ INT32_MAX : bits} * 0x100000000 + ticket.id;
    };
    std::sort(tickets.begin(), tickets.end(),
              [&](const Ticket& a, const Ticket& b) { return rank(a) < rank(b); });
    stack_layers(tickets);

    const std::size_t count = tickets.size();
    std::size_t gap = 1;
    while (3 * gap + 1 < count / 8) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
      for (std::size_t next = gap; next < count; ++next) {
        for (std::size_t i = next; i >= gap && put_in_order(layers_[i - gap], layers_[i]);) i -= gap;
      }
    }
  }

  // A sample that a fragment leaves out repeats the depth and id of the nearest before it, and so stays put.
  void stack_layers(const std::vector<Ticket>& tickets) {
    if (layers_.size() < tickets.size()) layers_.resize(tickets.size());
    for_each_sample<Samples>([&](int s) {
      Float nearest = -INFINITY;
      Int nearest_id = -1;
      for (std::size_t i = 0; i < tickets.size(); ++i) {
        const Waiting& fragment = fragments_[tickets[i].fragment];
        const Mask& is_there = fragment.where.at[s];
        Layer& layer = layers_[i];
        const Float depth = layer.depth[s] = select(is_there, simd::load(fragment.depth[s]), nearest);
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
  static Vec4 color_of(const Waiting& fragment) {
    const auto row = [&](int i) { return simd::load(fragment.color[i]); };
    return as_color(simd::transpose({{row(0), row(1), row(2), row(3)}}));
  }
  Vec4 gather_colors(const Int& fragments) const {
    const LaneArray each(fragments);
    return as_color(simd::load_four([&](int lane) { return fragments_[each[lane]].pixel(lane); }));
  }

  [[gnu::cold]] [[gnu::noinline]] void report(Layer layer, const TileColors<Samples>& colors,
                                              Reporter& reporter) {
    while (true) {
      int last = none;
      for (const Int& fragments : layer.fragment) last = max(last, simd::max_of_lanes(fragments));
      if (last == none) return;
      SampleMask<Samples> written;
      for (int s = 0; s < Samples; ++s) {
        written.at[s] = layer.fragment[s] == last;
        layer.fragment[s] = select(written.at[s], Int(none), layer.fragment[s]);
      }
      reporter.drawn(packets_[last], fragments_[last].where, written, colors);
    }
  }

  std::vector<Waiting> fragments_ = std::vector<Waiting>(1);
  std::size_t count_ = 1;
  std::vector<Packet> packets_;  // Of the fragments, under a probe.
  std::vector<Ticket> of_block_[tile_blocks];
  std::vector<Layer> layers_;
};

}  // namespace kiln::stages
