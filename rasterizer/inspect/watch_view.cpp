// A watched value as a picture.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <mutex>

#include "rasterizer/inspect/view_job.hpp"
#include "rasterizer/stages/pass_state.hpp"

namespace kiln::views {
namespace {

constexpr int most_channels = 4;
constexpr Rgba8 nan_color{255, 0, 255, 255}, infinity_color{0, 255, 255, 255};

// WATCH(a + b) may be asked for as a+b.
bool is_same_name(const char* a, const char* b) {
  for (;; ++a, ++b) {
    while (*a == ' ') ++a;
    while (*b == ' ') ++b;
    if (*a != *b || *a == '\0') return *a == *b;
  }
}

bool is_wanted(const Watched& value, const std::string& name) {
  if (value.kind == Watched::Kind::watch) return is_same_name(value.name, name.c_str());
  return value.kind == Watched::Kind::input && name.starts_with("in.") &&
         is_same_name(value.name, name.c_str() + 3);
}

// Each pixel gets the last value that the nearest fragment gave the name, and the number of its components.
// With `channels` 0, the frame gets as many as the first value found.
// Returns the most that a pixel's value has.
int gather(ViewJob& job, int channels, Grid<std::uint8_t>& components) {
  std::once_flag started;
  const Reads inputs = job.view.watched.starts_with("in.") ? Reads::everything : Reads::nothing;
  probe_blocks(job, {.values = true, .inputs = inputs}, [&](const BlockReport& block) {
    unsigned left = block.written[0];
    for (auto value = block.values.rbegin(); value != block.values.rend() && left != 0; ++value) {
      if ((left & value->active_lanes) == 0 || !is_wanted(*value, job.view.watched)) continue;
      std::call_once(started, [&] { job.start_values(channels > 0 ? channels : value->components, NAN); });
      job.for_each_lane(block, left & value->active_lanes, [&](int lane, int x, int y) {
        components.at(x, y) = std::uint8_t(value->components);
        for (int i = 0; i < job.frame.channels; ++i)
          job.values_at(x, y)[i] = i < value->components ? value->values[i][lane] : NAN;
      });
      left &= ~value->active_lanes;
    }
    if (block.alpha == Alpha::blend) return;
    job.for_each_lane(block, left, [&](int, int x, int y) {
      if (std::exchange(components.at(x, y), 0) != 0)
        std::fill_n(job.values_at(x, y), job.frame.channels, NAN);
    });
  });
  std::uint8_t most = 0;
  for (const std::uint8_t count : components.pixels) most = std::max(most, count);
  return most;
}

// Vectors that fit 0..1 keep that range, so that a colour looks like itself.
ValueRange scale_for(ValueRange found, int channels) {
  const bool fits = found.low >= 0 && found.high <= 1;
  if (found.low >= found.high || (fits && channels > 1))
    return {std::min(found.low, 0.0f), std::max(found.high, 1.0f)};
  return found;
}

std::string marked_pixels(const Image& picture, const Grid<std::uint8_t>& components, std::uint8_t mark,
                          const char* meaning) {
  const auto first = std::find(components.pixels.begin(), components.pixels.end(), mark);
  if (first == components.pixels.end()) return "";
  const auto count = std::count(first, components.pixels.end(), mark),
             index = first - components.pixels.begin();
  return fmt::format("; {} {} {}, the first at {},{}", count, count == 1 ? "pixel is" : "pixels are", meaning,
                     index % picture.width, index / picture.width);
}

void paint_values(const ViewJob& job, Grid<std::uint8_t>& components) {
  constexpr std::uint8_t nan_mark = 254, infinity_mark = 255;
  const int channels = job.frame.channels;
  const ValueRange found = job.finite_range(), range = job.view.range.value_or(scale_for(found, channels));
  const bool as_color = channels >= 3 && range.low == 0 && range.high == 1;
  job.paint([&](int x, int y) {
    std::uint8_t& count = components.at(x, y);
    if (count == 0) return (x / 8 + y / 8) % 2 == 0 ? Rgba8{24, 28, 48, 255} : Rgba8{36, 42, 68, 255};
    const float* parts = job.values_at(x, y);
    vec4 shares(0);
    for (int i = 0, end = count; i < end; ++i) {
      shares[i] = share_of(range, parts[i]);
      if (!std::isfinite(parts[i]) && count != nan_mark)
        count = std::isnan(parts[i]) ? nan_mark : infinity_mark;
    }
    if (count > most_channels) return count == nan_mark ? nan_color : infinity_color;
    return as_color ? from_linear(shares.xyz()) : from_unit(count == 1 ? vec3(shares.x) : shares.xyz());
  });

  const char* drawn_as = channels == 1   ? "black to white"
                         : channels == 2 ? "red and green"
                         : as_color      ? "a colour"
                                         : "red, green and blue";
  std::string& caption = job.frame.caption;
  caption = fmt::format("{}: {:.5g} to {:.5g} as {}", job.view.watched, range.low, range.high, drawn_as);
  if (found.low <= found.high && (found.low != range.low || found.high != range.high))
    caption += fmt::format("; its values run from {:.5g} to {:.5g}", found.low, found.high);
  caption += marked_pixels(job.frame.picture, components, nan_mark, "NaN (magenta)");
  caption += marked_pixels(job.frame.picture, components, infinity_mark, "infinite (cyan)");
}

}  // namespace

std::vector<std::string> find_watches(const ViewJob& job) {
  const int columns = (job.list.width - 1) / tile_size + 1;
  Grid<std::vector<const char*>> tiles(columns, (job.list.height - 1) / tile_size + 1);
  probe_blocks(job, {.values = true}, [&](const BlockReport& block) {
    std::vector<const char*>& names = tiles.at(block.left / tile_size, block.top / tile_size);
    for (const Watched& value : block.values) {
      if (value.kind == Watched::Kind::watch &&
          std::find(names.begin(), names.end(), value.name) == names.end())
        names.push_back(value.name);
    }
  });
  std::vector<std::string> all;
  for (const std::vector<const char*>& names : tiles.pixels) {
    for (const char* name : names) {
      if (std::find(all.begin(), all.end(), name) == all.end()) all.emplace_back(name);
    }
  }
  return all;
}

void draw_watch(ViewJob& job) {
  job.list.samples = 1;
  const std::string& name = job.view.watched;
  Grid<std::uint8_t> components(job.list.width, job.list.height);
  const int channels = gather(job, 0, components);
  if (channels == 0) job.start_values(1, NAN);
  // Two effects gave the name to values of different sizes.
  if (channels > 0 && channels != job.frame.channels) gather(job, channels, components);
  if (channels == 0 && !job.view.may_be_absent) {
    const std::vector<std::string> names = find_watches(job);
    if (std::none_of(names.begin(), names.end(),
                     [&](const std::string& other) { return is_same_name(other.c_str(), name.c_str()); })) {
      throw Error(fmt::format("nothing in view has WATCH({}). {}. Inputs go by names such as in.uv", name,
                              names.empty() ? "Nothing in view is watched at all"
                                            : fmt::format("The names are: {}", fmt::join(names, ", "))));
    }
  }
  paint_values(job, components);
}

}  // namespace kiln::views
