#include "tools/cli/render_stats.hpp"

#include <fmt/core.h>

#include "rasterizer/platform/processors.hpp"

namespace kiln::cli {

void RenderStats::print(const std::string& input, const RenderOptions& options) const {
  fmt::print(stderr, "{}: frames {}, isa {}, threads {}, loaded in {:.1f} ms\n", input, frames,
             isa_name(options.isa), working_threads(options.threads), 1000 * load_seconds);
  if (frames == 0) return;
  const auto time_row = [&](const char* name, double seconds) {
    fmt::print(stderr, "  {:<10} {:>10.2f} ms a frame\n", name, 1000 * seconds / frames);
  };
  const auto count_row = [&](const char* name, std::uint64_t count) {
    fmt::print(stderr, "  {:<10} {:>10}\n", name, count / frames);
  };
  count_row("triangles", pipeline.triangles);
  count_row("binned", pipeline.binned_triangles);
  count_row("fragments", pipeline.fragments);
  time_row("scene", scene_seconds);
  time_row("geometry", pipeline.geometry_seconds);
  time_row("tiles", pipeline.tile_seconds);
  time_row("serial", pipeline.serial_seconds);
  time_row("in all", frames_seconds);
}

}  // namespace kiln::cli
