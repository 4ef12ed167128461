// The nearest surface at each pixel's centre: its depth, normal, UV and id.
// No value is a mix of two surfaces.
#include <fmt/core.h>

#include <map>

#include "rasterizer/inspect/view_job.hpp"

namespace kiln::views {
namespace {

constexpr std::size_t most_keys = 64;

// A backdrop is no surface, unless it is all there is. Hiding it keeps the other draws' numbers.
void keep_surfaces(ViewJob& job) {
  static const Mesh nothing{MeshData{}};
  job.list.samples = 1;
  for (Light& light : job.list.lights) light.casts_shadows = false;
  const auto is_backdrop = [](const Draw& draw) { return draw.is_backdrop; };
  if (std::all_of(job.list.draws.begin(), job.list.draws.end(), is_backdrop)) return;
  for (Draw& draw : job.list.draws) {
    if (is_backdrop(draw)) draw.mesh = &nothing;
  }
}

}  // namespace

void draw_depth(ViewJob& job) {
  copy_values(job.targets->depth, job.frame);
  const ValueRange range = job.view.range.value_or(job.finite_range());
  job.paint([&](int x, int y) {
    const float distance = *job.values_at(x, y);
    return std::isinf(distance) ? job.empty_color()
                                : from_unit(vec3(1 - 0.85f * saturated(share_of(range, distance))));
  });
  job.frame.caption = range.low > range.high
                          ? "depth: nothing is in view"
                          : fmt::format("depth: {:.5g} (white) to {:.5g} (dark grey)", range.low, range.high);
}

void draw_normal(ViewJob& job) {
  copy_values(job.targets->normal, job.frame);
  job.paint([&](int x, int y) {
    const float* parts = job.values_at(x, y);
    const vec3 normal(parts[0], parts[1], parts[2]);
    return normal == vec3(0) ? job.empty_color() : from_unit(normal * 0.5f + 0.5f);
  });
  job.frame.caption = "normal: the world's x, y and z, from -1 to 1, as red, green and blue";
}

void draw_uv(ViewJob& job) {
  job.start_values(2, NAN);
  keep_surfaces(job);
  probe_blocks(job, {.inputs = Reads::uv}, [&](const BlockReport& block) {
    const Watched& uv = input_of(block, "uv");
    job.for_each_lane(block, surface_lanes(block), [&](int lane, int x, int y) {
      for (int i = 0; i < 2; ++i) job.values_at(x, y)[i] = uv.values[i][lane];
    });
  });
  // A UV that rounding has pushed just past an end should not jump to the other.
  const auto repeated = [](float x) { return x > -1e-4f && x < 1.0001f ? x : x - std::floor(x); };
  job.paint([&](int x, int y) {
    const float* uv = job.values_at(x, y);
    return std::isnan(uv[0]) ? job.empty_color() : from_unit({repeated(uv[0]), repeated(uv[1]), 0});
  });
  job.frame.caption = "uv: u as red and v as green, from 0 to 1 and repeating";
}

void draw_id(ViewJob& job) {
  const Grid<std::int32_t>& draws = job.targets->id;
  std::vector<std::uint32_t> id_of_draw(job.list.draws.size());
  std::map<std::uint32_t, std::size_t> draw_of_id;
  job.start_values(1, 0);
  job.frame.whole_numbers = true;
  for (std::size_t i = 0; i < draws.pixels.size(); ++i) {
    const std::int32_t draw = draws.pixels[i] - 1;
    if (draw < 0) continue;
    std::uint32_t& id = id_of_draw[draw];
    if (id == 0) draw_of_id.emplace(id = job.scene.id(job.list, draw), draw);
    job.frame.values[i] = float(id);
  }

  job.paint([&](int x, int y) {
    const auto id = std::uint32_t(*job.values_at(x, y));
    return id == 0 ? job.empty_color() : id_color(id);
  });
  job.frame.caption = fmt::format("id: {} in view, and 0 where there is nothing", draw_of_id.size());
  for (const auto& [id, draw] : draw_of_id) {
    if (job.frame.legend.size() == most_keys) break;
    const DrawNames names = job.scene.names(job.list, draw);
    job.frame.legend.push_back(
        {id_color(id),
         fmt::format("{} {}{}", id, names.object, names.part.empty() ? "" : " (" + names.part + ")")});
  }
}

}  // namespace kiln::views
