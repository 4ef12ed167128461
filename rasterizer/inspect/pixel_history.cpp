#include "rasterizer/inspect/pixel_history.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

namespace kiln {
namespace {

vec4 lane_of(const float (&colors)[4][BlockReport::lanes], int lane) {
  return {colors[0][lane], colors[1][lane], colors[2][lane], colors[3][lane]};
}

bool has_lane(unsigned mask, int lane) { return (mask >> lane & 1) != 0; }

TracedValue lane_of(const Watched& watched, int lane) {
  TracedValue value{watched.kind, watched.type, watched.name, watched.file, watched.line};
  for (int i = 0; i < std::min(watched.components, 4); ++i) {
    value.components.push_back(watched.values[i][lane]);
    if (watched.type == Watched::Type::integer) value.whole.push_back(watched.whole[i][lane]);
  }
  if (watched.kind == Watched::Kind::fetch) {
    value.uv = {watched.values[4][lane], watched.values[5][lane]};
    value.mip_level = watched.values[6][lane];
  }
  return value;
}

// Notes all that happens in a square of pixels.
class History final : public Probe {
 public:
  using Key = std::tuple<std::size_t, std::uint32_t, std::uint32_t>;  // Subpixel, draw, triangle.
  struct Entry {
    ExplainedFragment fragment;
    bool discarded = false;
    std::size_t first_write = 0;  // Counts from 1.
  };

  History(const DrawList& list, int left, int top, int side, Reads inputs)
      : Probe({left, top, left + side - 1, top + side - 1, true, inputs, true, true}),
        side_(side),
        samples_(list.samples) {
    const vec4 background =
        changes_light(list.exposure, list.tone_map) ? vec4(0) : list.background.premultiplied();
    for (int i = 0; i < side * side; ++i)
      subpixels.push_back({left + i % side, top + i / side, std::vector(samples_, background)});
  }

  void on_draw(const BlockReport& block) override {
    for_each_fragment(block, [&](Entry& entry, int lane) {
      for (int s = 0; s < samples_; ++s) {
        if (has_lane(block.written[s], lane)) write(entry, s, lane_of(block.stored[s], lane));
      }
    });
  }

  void on_cover(const BlockReport& block) override {
    for_each_fragment(block, [&](Entry& entry, int lane) {
      for (int s = 0; s < samples_; ++s) {
        if (!has_lane(block.covered[s], lane)) continue;
        entry.fragment.samples[s].covered = true;
        entry.fragment.samples[s].distance = block.distance[s][lane];
      }
    });
  }

  // The opaque or cutout fragment that a sample shows, or null.
  const ExplainedFragment* nearest_opaque(std::size_t subpixel, int sample) const {
    const auto found = opaque_.find({subpixel, sample});
    return found == opaque_.end() ? nullptr : found->second;
  }

  std::map<Key, Entry> entries;
  std::vector<Subpixel> subpixels;

 private:
  template <class Visit>
  void for_each_fragment(const BlockReport& block, Visit visit) {
    const std::lock_guard lock(mutex_);
    const unsigned covered = block.covering();
    for (int lane = 0; lane < BlockReport::lanes; ++lane) {
      const int x = block.x_of(lane), y = block.y_of(lane);
      if (!has_lane(covered, lane) || !touches(x, y, 1)) continue;
      const std::size_t subpixel = (y - settings.top) * side_ + (x - settings.left);
      const auto [place, is_new] = entries.try_emplace({subpixel, block.draw, block.triangle[lane]});
      // At a cutout's edge the effect may run for each sample. The run that left colour is the one to show.
      const bool is_first_write = has_lane(block.writing(), lane) && place->second.first_write == 0;
      if (is_new || is_first_write) place->second = start_entry(block, lane, subpixel);
      visit(place->second, lane);
    }
  }

  Entry start_entry(const BlockReport& block, int lane, std::size_t subpixel) const {
    const Surface& surface = block.object->surface;
    Entry entry{.fragment = {.draw = block.draw,
                             .triangle = block.triangle[lane],
                             .subpixel = subpixel,
                             .alpha = surface.alpha,
                             .samples = std::vector<SampleFate>(samples_),
                             .returned = lane_of(block.color, lane)},
                .discarded = has_lane(block.discarded, lane)};
    if (entry.discarded && surface.alpha == Alpha::cutout && entry.fragment.returned.w < surface.cutoff)
      entry.fragment.failed_cutoff = surface.cutoff;
    for (const Watched& watched : block.values) {
      if (has_lane(watched.active_lanes, lane)) entry.fragment.values.push_back(lane_of(watched, lane));
    }
    return entry;
  }

  void write(Entry& entry, int sample, const vec4& color) {
    ExplainedFragment& fragment = entry.fragment;
    SampleFate& fate = fragment.samples[sample];
    fate.written = fate.passed = true;
    fate.before = std::exchange(subpixels[fragment.subpixel].samples[sample], color);
    fate.after = color;
    if (entry.first_write == 0) entry.first_write = ++writes_;
    if (fragment.alpha == Alpha::blend) return;

    // A cutout that a nearer one overwrites is as hidden as if it had come second.
    ExplainedFragment* behind = std::exchange(opaque_[{fragment.subpixel, sample}], &fragment);
    if (!behind) return;
    fate.before = behind->samples[sample].before;
    behind->samples[sample].written = behind->samples[sample].passed = false;
  }

  const int side_, samples_;
  std::mutex mutex_;
  std::map<std::pair<std::size_t, int>, ExplainedFragment*> opaque_;
  std::size_t writes_ = 0;
};

bool is_written(const ExplainedFragment& fragment) {
  return std::any_of(fragment.samples.begin(), fragment.samples.end(),
                     [](const SampleFate& s) { return s.written; });
}

// For the samples that a fragment did not write, which may be behind another or cut out.
// Returns whether any sample passes.
bool test_depth(ExplainedFragment& fragment, const History& drawn) {
  bool any = false;
  for (int s = 0; s < int(fragment.samples.size()); ++s) {
    SampleFate& fate = fragment.samples[s];
    const ExplainedFragment* other = drawn.nearest_opaque(fragment.subpixel, s);
    const bool is_in_front =
        !other || std::tie(fate.distance, other->draw, other->triangle) <
                      std::tie(other->samples[s].distance, fragment.draw, fragment.triangle);
    fate.passed = fate.written || (fate.covered && is_in_front);
    any = any || fate.passed;
  }
  return any;
}

Outcome outcome_of(History::Entry& entry, const History& drawn) {
  const bool is_in_front = test_depth(entry.fragment, drawn);
  if (is_written(entry.fragment))
    return entry.fragment.alpha == Alpha::blend ? Outcome::blended : Outcome::drawn;
  return entry.discarded && is_in_front ? Outcome::discarded : Outcome::hidden;
}

// Takes the inputs of `fuller`, the same fragment with more of them interpolated. Two become members.
void use_inputs(ExplainedFragment& fragment, std::vector<TracedValue> fuller) {
  const auto is_input = [](const TracedValue& value) { return value.kind == Watched::Kind::input; };
  std::erase_if(fragment.values, is_input);
  std::erase_if(fuller, [&](const TracedValue& value) {
    if (!is_input(value)) return true;
    const std::vector<float>& parts = value.components;
    if (value.name == "barycentric") fragment.barycentric = {parts[0], parts[1], parts[2]};
    if (value.name == "front_facing") fragment.front_facing = parts[0] != 0;
    return value.name == "barycentric" || value.name == "front_facing";
  });
  fragment.values.insert(fragment.values.begin(), fuller.begin(), fuller.end());
}

// `drawn` is the real frame, and `unculled` the same with both sides of every triangle.
std::vector<ExplainedFragment> tell(History& drawn, const History& unculled) {
  for (auto& [key, entry] : drawn.entries) {
    entry.fragment.outcome = outcome_of(entry, drawn);
    const auto fuller = unculled.entries.find(key);
    use_inputs(entry.fragment, (fuller == unculled.entries.end() ? entry : fuller->second).fragment.values);
  }
  for (const auto& [key, entry] : unculled.entries) {
    if (drawn.entries.contains(key)) continue;
    ExplainedFragment& culled = drawn.entries[key].fragment = entry.fragment;
    culled.outcome = Outcome::culled;
    for (SampleFate& fate : culled.samples) fate = {fate.covered, fate.distance};
    test_depth(culled, drawn);
    use_inputs(culled, culled.values);
  }

  std::vector<History::Entry*> order;
  for (auto& [key, entry] : drawn.entries) order.push_back(&entry);
  const auto rank = [](const History::Entry* entry) {
    const bool written = is_written(entry->fragment);
    return std::tuple(entry->fragment.subpixel, !written,
                      written ? double(entry->first_write) : entry->fragment.nearest_distance());
  };
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return rank(a) < rank(b); });
  std::vector<ExplainedFragment> fragments;
  for (History::Entry* entry : order) fragments.push_back(std::move(entry->fragment));
  return fragments;
}

}  // namespace

PixelHistory trace_pixels(Renderer& renderer, const DrawList& list, Targets& targets, ivec2 corner,
                          int side) {
  targets.wanted = targets.wanted | Target::color;
  // What would change the frame is asked of a second one: culled triangles, and inputs that effects leave
  // out.
  DrawList two_sided = list;
  for (DrawMaterial& material : two_sided.materials) material.surface.cull = Cull::none;
  History unculled(list, corner.x, corner.y, side,
                   Reads::barycentric | Reads::position | Reads::normal | Reads::uv);
  renderer.render(two_sided, targets.color, &unculled);

  History drawn(list, corner.x, corner.y, side, Reads::nothing);
  renderer.render(list, targets, &drawn);
  PixelHistory history{tell(drawn, unculled), drawn.subpixels};
  for (Subpixel& part : history.subpixels) part.color = targets.color.at(part.x, part.y);
  for (ExplainedFragment& fragment : history.fragments) {
    const EffectCode& effect = list.materials[list.draws[fragment.draw].material].effect->info();
    fragment.names.effect = effect.name;
    fragment.source_file = effect.source_file;
  }
  return history;
}

}  // namespace kiln
