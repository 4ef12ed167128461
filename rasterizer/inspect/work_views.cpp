// How the rasterizer sees the frame: its triangles, layers, mip levels, quads and tiles.
#include <fmt/core.h>

#include <numeric>

#include "rasterizer/inspect/view_job.hpp"
#include "rasterizer/stages/pass_state.hpp"

namespace kiln::views {
namespace {

// The scene's own picture, as a factor that lets its shapes show through a view's colours.
float relief(Rgba8 color) { return 0.45f + 0.55f * dot(to_unit(color), vec3(0.3f, 0.6f, 0.1f)); }

constexpr int heat_steps = 8;

// The scale for counts up to `most`, with its legend. By default, counts from `top` upwards are white.
ValueRange count_scale(const ViewJob& job, float most, float top = heat_steps) {
  const ValueRange range = job.view.range.value_or(ValueRange{0, top});
  job.frame.whole_numbers = true;
  for (int i = 0; i <= heat_steps; ++i) {
    const float count = range.low + (range.high - range.low) * float(i) / heat_steps;
    const char* or_more = i == heat_steps && most > count ? "+" : "";
    job.frame.legend.push_back(
        {from_unit(heat(float(i) / heat_steps)), fmt::format("{:g}{}", count, or_more)});
    if (count >= most) break;
  }
  return range;
}

// A weight falls to zero at the opposite edge, at the rate that the neighbours in the quad show.
float pixels_to_edge(const Watched& weights, int lane) {
  float nearest = INFINITY;  // Squared.
  for (int corner = 0; corner < 3; ++corner) {
    const float* weight = weights.values[corner];
    const vec2 slope(weight[lane ^ 1] - weight[lane], weight[lane ^ 2] - weight[lane]);
    nearest = std::min(nearest, weight[lane] * weight[lane] / dot(slope, slope));
  }
  return std::sqrt(nearest);
}

}  // namespace

void draw_wireframe(ViewJob& job) {
  job.list.samples = 1;
  job.start_values(1, INFINITY);
  probe_blocks(job, {.inputs = Reads::barycentric | Reads::derivatives}, [&](const BlockReport& block) {
    const Watched& weights = input_of(block, "barycentric");
    job.for_each_lane(block, block.written[0], [&](int lane, int x, int y) {
      float& distance = *job.values_at(x, y);
      // Edges show through a blended surface.
      distance = std::min(pixels_to_edge(weights, lane), block.alpha == Alpha::blend ? distance : INFINITY);
    });
  });
  job.paint([&](int x, int y) {
    const Rgba8 under = job.frame.picture.at(x, y);
    if (std::isinf(*job.values_at(x, y))) return under;
    const float line = saturated(1 - *job.values_at(x, y));
    Rgba8 color = from_unit(to_unit(under) * (0.5f * (1 - line)) + line);
    color.a = std::max(under.a, std::uint8_t(255 * line));
    return color;
  });
  job.frame.caption = "wireframe: the edges of the triangles that are seen";
}

void draw_overdraw(ViewJob& job) {
  job.list.samples = 1;
  job.start_values(1, 0);
  probe_blocks(job, {.coverage = true}, [&](const BlockReport& block) {
    job.for_each_lane(block, block.covered[0], [&](int, int x, int y) { ++*job.values_at(x, y); });
  });
  const float most = job.finite_range().high;
  const ValueRange range = count_scale(job, most);
  job.paint([&](int x, int y) { return from_unit(heat(share_of(range, *job.values_at(x, y)))); });
  const double layers = std::reduce(job.frame.values.begin(), job.frame.values.end(), 0.0);
  job.frame.caption =
      fmt::format("overdraw: triangles over each pixel, seen or hidden; {:.2f} on average, {} at most",
                  layers / double(job.frame.values.size()), most);
}

void draw_mip(ViewJob& job) {
  job.list.samples = 1;
  job.start_values(1, NAN);
  probe_blocks(job, {.values = true}, [&](const BlockReport& block) {
    unsigned left = surface_lanes(block);
    job.for_each_lane(block, left, [&](int, int x, int y) { *job.values_at(x, y) = NAN; });
    for (const Watched& value : block.values) {
      if (value.kind != Watched::Kind::fetch) continue;
      job.for_each_lane(block, left & value.active_lanes,
                        [&](int lane, int x, int y) { *job.values_at(x, y) = value.values[6][lane]; });
      left &= ~value.active_lanes;
    }
  });
  job.paint([&](int x, int y) {
    const float level = *job.values_at(x, y);
    return from_unit((std::isnan(level) ? vec3(0.3f) : mip_color(level)) *
                     relief(job.frame.picture.at(x, y)));
  });
  const ValueRange found = job.finite_range();
  job.frame.caption =
      found.low > found.high
          ? "mip: no texture is in view"
          : fmt::format("mip: the level of each pixel's first fetch, {:.2f} to {:.2f}; grey has no texture",
                        found.low, found.high);
  for (int level = 0; level <= 8 && float(level) < found.high + 1; ++level)
    job.frame.legend.push_back(
        {from_unit(mip_color(float(level))), fmt::format("{}{}", level, level == 8 ? "+" : "")});
}

void draw_quads(ViewJob& job) {
  struct Quad {
    std::uint32_t shadings = 0, live_pixels = 0;
  };
  Grid<Quad> quads((job.list.width + 1) / 2, (job.list.height + 1) / 2);
  // Asking for derivatives makes each quad of a block belong to one triangle, as on a GPU.
  probe_blocks(job, {.inputs = Reads::derivatives}, [&](const BlockReport& block) {
    job.for_each_lane(block, 0x1111, [&](int lane, int x, int y) {
      const int live = std::popcount(block.covering() >> lane & 0xf);
      quads.at(x / 2, y / 2).shadings += live > 0;
      quads.at(x / 2, y / 2).live_pixels += live;
    });
  });
  double lanes = 0, live_lanes = 0;
  std::uint32_t most = 0;
  for (const Quad& quad : quads.pixels) {
    lanes += 4.0 * quad.shadings;
    live_lanes += quad.live_pixels;
    most = std::max(most, quad.shadings);
  }
  const ValueRange range = count_scale(job, float(most));
  job.start_values(1, 0);
  job.paint([&](int x, int y) {
    const Quad& quad = quads.at(x / 2, y / 2);
    const float count = *job.values_at(x, y) = float(quad.shadings);
    return from_unit(heat(share_of(range, count)) * ((x / 2 + y / 2) % 2 == 0 ? 1 : 0.8f));
  });
  job.frame.caption = fmt::format(
      "quads: triangles shaded in each 2x2 quad; {:.1f}% of the quads' pixels only serve derivatives",
      100 * (lanes - live_lanes) / std::max(lanes, 1.0));
}

void draw_tiles(ViewJob& job) {
  struct Tile {
    std::uint32_t triangles = 0;
    std::pair<std::uint32_t, std::uint32_t> last{~0u, ~0u};
  };
  Grid<Tile> tiles((job.list.width - 1) / tile_size + 1, (job.list.height - 1) / tile_size + 1);
  probe_blocks(job, {.coverage = true}, [&](const BlockReport& block) {
    Tile& tile = tiles.at(block.left / tile_size, block.top / tile_size);
    const std::pair triangle(block.draw, block.triangle[0]);
    tile.triangles += std::exchange(tile.last, triangle) != triangle;
  });
  std::uint32_t most = 0;
  for (const Tile& tile : tiles.pixels) most = std::max(most, tile.triangles);
  const std::uint32_t rounded_up = (std::max(most, 1u) + heat_steps - 1) / heat_steps * heat_steps;
  const ValueRange range = count_scale(job, float(most), float(rounded_up));
  job.start_values(1, 0);
  job.paint([&](int x, int y) {
    const Tile& tile = tiles.at(x / tile_size, y / tile_size);
    const float count = *job.values_at(x, y) = float(tile.triangles);
    if (x % tile_size == 0 || y % tile_size == 0) return from_unit(vec3(0.5f));
    return from_unit(heat(share_of(range, count)) * 0.7f +
                     (relief(job.frame.picture.at(x, y)) - 0.45f) * 0.54f);
  });
  job.frame.caption =
      fmt::format("tiles: triangles that cover a sample in each {0}x{0} tile, {1} at most", tile_size, most);
}

}  // namespace kiln::views
