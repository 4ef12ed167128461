#include "rasterizer/pipeline/pass_drawer.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <atomic>

#include "rasterizer/core/default_arithmetic.hpp"
#include "rasterizer/core/error.hpp"
#include "rasterizer/core/limits.hpp"
#include "rasterizer/core/stopwatch.hpp"
#include "rasterizer/image/large_grid.hpp"
#include "rasterizer/pipeline/layer_sorter.hpp"
#include "rasterizer/pipeline/prepare_draw.hpp"
#include "rasterizer/platform/processors.hpp"

namespace kiln {
namespace {

// Null if the target is not wanted.
template <class Pixel>
Pixel* sized(Grid<Pixel>& grid, bool is_wanted, const DrawList& list) {
  if (!is_wanted) return nullptr;
  const std::size_t count = static_cast<std::size_t>(list.width) * list.height;
  if (count > grid.pixels.capacity()) grid = large_grid<Pixel>(list.width, list.height);
  grid.width = list.width;
  grid.height = list.height;
  grid.pixels.resize(count);
  return grid.pixels.data();
}

PassState state_of(const DrawList& list, Targets& targets, Probe* probe) {
  const TargetMemory memory{.color = sized(targets.color, targets.wants(Target::color), list),
                            .light = sized(targets.light, targets.wants(Target::light), list),
                            .depth = sized(targets.depth, targets.wants(Target::depth), list),
                            .normal = sized(targets.normal, targets.wants(Target::normal), list),
                            .id = sized(targets.id, targets.wants(Target::id), list),
                            .layers = targets.wants(Target::layers)};
  // 1/distance must stay finite.
  const double nearest = list.view.orthographic ? -std::numeric_limits<double>::infinity() : 1e-20;
  return {.width = list.width,
          .height = list.height,
          .samples = memory.wants_colors() ? list.samples : 1,
          .tile_columns = (list.width + tile_size - 1) / tile_size,
          .tile_rows = (list.height + tile_size - 1) / tile_size,
          .orthographic = list.view.orthographic,
          .near = static_cast<float>(std::max(list.view.near, nearest)),
          .far = static_cast<float>(list.view.far),
          .background = list.background,
          .exposure = list.exposure,
          .tone_map = list.tone_map,
          .world = world_of(list),
          .effect_world = effect_world_of(list),
          .has_shadows =
              std::ranges::any_of(list.lights, [](const Light& light) { return light.shadow != nullptr; }),
          .targets = memory,
          .probe = probe};
}

}  // namespace

void check_size(const DrawList& list) {
  if (std::min(list.width, list.height) < 1 || std::max(list.width, list.height) > limits::image_side) {
    throw Error(fmt::format("the image is {}x{}; each side must be from 1 to {}", list.width, list.height,
                            limits::image_side));
  }
  if (list.samples != 1 && list.samples != 4)
    throw Error(fmt::format("samples must be 1 or 4, not {}", list.samples));
}

PassDrawer::PassDrawer(const RenderOptions& options)
    : isa_(parse_isa(isa_name(options.isa))),
      threads_(options.threads > 0 ? options.threads : default_threads()),
      arena_(std::min(threads_, tbb::this_task_arena::max_concurrency())),
      workers_(threads_),
      arenas_(threads_) {}

// Threads are slow to move between arenas, so the caller's is used unless it has too many.
template <class Work>
void PassDrawer::in_arena(Work work) {
  if (threads_ < tbb::this_task_arena::max_concurrency()) {
    arena_.execute(work);
  } else {
    tbb::this_task_arena::isolate(work);
  }
}

// Calls job(index, slot) for each index below `count`, and returns the time that took. Each thread has a
// slot of its own for what it writes. Threads claim runs of indices, so that neighbouring tiles stay in one
// cache, and the runs shrink towards the end, so that all finish together.
template <class Job>
double PassDrawer::in_parallel(std::size_t count, Job job) {
  const Stopwatch stopwatch;
  std::atomic<std::size_t> next = 0;
  const auto work = [&](std::size_t slot) {
    const DefaultArithmetic arithmetic;
    for (std::size_t first = 0; first < count;) {
      const std::size_t share = (count - std::min<std::size_t>(next, count)) / threads_ / 8 + 1;
      first = next.fetch_add(share);
      for (std::size_t index = first; index < std::min(first + share, count); ++index) job(index, slot);
    }
  };
  in_arena([&] {
    tbb::parallel_for(std::size_t{0}, std::min<std::size_t>(threads_, count), work,
                      tbb::simple_partitioner());
  });
  return stopwatch.seconds();
}

void PassDrawer::start(PassState& pass, Isa pass_isa) {
  for (Worker& worker : workers_) {
    // Tile memory is laid out for one instruction set, and a pass that threw may have left triangles behind.
    if (pass_isa != last_isa_ || !bins_are_empty_) worker = Worker();
    const std::size_t tiles = static_cast<std::size_t>(pass.tile_columns) * pass.tile_rows;
    if (worker.bins.size() < tiles) worker.bins.resize(tiles);
    worker.pieces.clear();
    worker.blended.clear();
    worker.binned_triangles = worker.fragments = 0;
  }
  for (FrameArena& memory : arenas_) memory.reset();
  last_isa_ = pass_isa;
  pass.workers = workers_;
}

// Returns how many triangles are left.
TriangleId PassDrawer::prepare_draws(const DrawList& list, PassState& pass, const Stages& stages,
                                     Variant variant) {
  const std::size_t count = list.draws.size();
  DrawState* states = draws_.with_room_for(count);
  TriangleId* firsts = first_ids_.with_room_for(count + 1);
  pass.draws = states;
  pass.first_ids = firsts;

  const DrawPreparer preparer(list, pass, stages, variant);
  const std::size_t draws_per_job = std::clamp<std::size_t>(count / threads_ / 8, 8, 512);
  const auto in_runs = [&](auto visit) {
    stats.geometry_seconds +=
        in_parallel((count + draws_per_job - 1) / draws_per_job, [&](auto job, auto slot) {
          visit(job * draws_per_job, std::min(count, (job + 1) * draws_per_job), arenas_[slot]);
        });
  };

  std::atomic<std::uint64_t> submitted = 0;
  std::atomic<bool> any_moves = false;
  in_runs([&](std::size_t first, std::size_t end, FrameArena& memory) {
    std::uint64_t in_run = 0;
    bool moves = false;
    for (std::size_t i = first; i < end; ++i) {
      firsts[i] = static_cast<TriangleId>(preparer.prepare(list.draws[i], memory, states[i]));
      in_run += list.draws[i].mesh->arrays().triangle_count;
      moves |= moves_vertices(states[i]);
    }
    submitted += in_run;
    if (moves) any_moves = true;
  });
  stats.triangles += submitted;

  std::uint64_t total = 0;
  for (std::size_t i = 0; i < count; ++i) total += std::exchange(firsts[i], static_cast<TriangleId>(total));
  if (total > limits::frame_triangles) {
    throw Error(fmt::format("{} triangles are in view; the limit is {}", total, limits::frame_triangles));
  }
  // Only now, since each gets a copy of its mesh.
  if (any_moves) {
    in_runs([&](std::size_t first, std::size_t end, FrameArena& memory) {
      for (std::size_t i = first; i < end; ++i) {
        if (moves_vertices(states[i])) preparer.move_vertices(list.draws[i], memory, states[i]);
      }
    });
  }
  return firsts[count] = static_cast<TriangleId>(total);
}

void PassDrawer::set_up(const DrawList& list, const PassState& pass, const Stages& stages,
                        TriangleId triangle_count) {
  constexpr TriangleId cluster = MeshArrays::cluster_size;
  const TriangleId per_job = std::clamp(triangle_count / threads_ / 8 / cluster, 1, 64) * cluster;
  const std::span firsts(pass.first_ids, list.draws.size() + 1);
  stats.geometry_seconds += in_parallel((triangle_count + per_job - 1) / per_job, [&](auto job, auto slot) {
    const TriangleId begin = static_cast<TriangleId>(job) * per_job,
                     end = std::min(begin + per_job, triangle_count);
    auto draw = static_cast<std::uint32_t>(std::upper_bound(firsts.begin(), firsts.end(), begin) -
                                           firsts.begin() - 1);
    for (; firsts[draw] < end; ++draw) {
      const TriangleId first = std::max(begin, firsts[draw]), last = std::min(end, firsts[draw + 1]);
      if (first < last) stages.set_up(pass, workers_[slot], draw, first - firsts[draw], last - firsts[draw]);
    }
  });
}

void PassDrawer::draw(const DrawList& list, Targets& targets, Probe* probe) {
  const Stopwatch stopwatch;
  const double parallel_before = stats.geometry_seconds + stats.tile_seconds;
  check_size(list);
  PassState pass = state_of(list, targets, probe);
  const bool traced = probe && probe->settings.values;
  const Variant variant{traced ? tracing_isa(isa_) : isa_, traced};
  const Stages& stages = *stages_for({variant.isa});
  start(pass, variant.isa);

  const TriangleId triangle_count = prepare_draws(list, pass, stages, variant);
  pass.triangles = triangles_.with_room_for(triangle_count);
  bins_are_empty_ = false;
  set_up(list, pass, stages, triangle_count);
  LayerSorter layers(pass);
  stats.tile_seconds +=
      in_parallel(static_cast<std::size_t>(pass.tile_columns) * pass.tile_rows, [&](auto tile, auto slot) {
        stages.draw_tile(pass, workers_[slot], static_cast<int>(tile));
        layers.take(static_cast<int>(tile), workers_[slot].blended);
      });
  bins_are_empty_ = true;
  if (pass.targets.layers) in_arena([&] { layers.join(targets.layers); });
  if (targets.has_textures()) in_arena([&] { with_default_arithmetic([&] { targets.update_textures(); }); });

  for (const Worker& worker : workers_) {
    stats.binned_triangles += worker.binned_triangles;
    stats.fragments += worker.fragments;
  }
  stats.serial_seconds +=
      stopwatch.seconds() - (stats.geometry_seconds + stats.tile_seconds - parallel_before);
}

}  // namespace kiln
