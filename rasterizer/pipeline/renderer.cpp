// A frame is three parallel loops: over draws, over runs of triangles, and over tiles.
#include "rasterizer/pipeline/renderer.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>

#include "rasterizer/core/default_arithmetic.hpp"
#include "rasterizer/core/error.hpp"
#include "rasterizer/core/limits.hpp"
#include "rasterizer/core/stopwatch.hpp"
#include "rasterizer/image/large_grid.hpp"
#include "rasterizer/pipeline/prepare_draw.hpp"
#include "rasterizer/pipeline/shadow_pass.hpp"
#include "rasterizer/platform/processors.hpp"

namespace kiln {
namespace {

// An array that is replaced only to grow.
template <class T>
class Scratch {
 public:
  T* with_room_for(std::size_t count) {
    if (count > capacity_) {
      capacity_ = 0;
      memory_.reset();
      memory_ = allocate_pages<T>(count + count / 4);
      capacity_ = count + count / 4;
    }
    return memory_.get();
  }

 private:
  Pages<T> memory_;
  std::size_t capacity_ = 0;
};

void check(const DrawList& list) {
  if (std::min(list.width, list.height) < 1 || std::max(list.width, list.height) > limits::image_side) {
    throw Error(fmt::format("the image is {}x{}; each side must be from 1 to {}", list.width, list.height,
                            limits::image_side));
  }
  if (list.samples != 1 && list.samples != 4)
    throw Error(fmt::format("samples must be 1 or 4, not {}", list.samples));
}

Frame frame_of(const DrawList& list) {
  check(list);
  // 1/distance must stay finite.
  const double nearest = list.view.orthographic ? -std::numeric_limits<double>::infinity() : 1e-20;
  return {.width = list.width,
          .height = list.height,
          .samples = list.samples,
          .tile_columns = (list.width + tile_size - 1) / tile_size,
          .tile_rows = (list.height + tile_size - 1) / tile_size,
          .near = static_cast<float>(std::max(list.view.near, nearest)),
          .far = static_cast<float>(list.view.far),
          .background = list.background,
          .tone_map = list.tone_map,
          .world = world_of(list)};
}

template <class Pixel>
Pixel* sized(Grid<Pixel>& grid, const Frame& frame) {
  const std::size_t count = static_cast<std::size_t>(frame.width) * frame.height;
  if (count > grid.pixels.capacity()) grid = large_grid<Pixel>(frame.width, frame.height);
  grid.width = frame.width;
  grid.height = frame.height;
  grid.pixels.resize(count);
  return grid.pixels.data();
}

}  // namespace

struct Renderer::State {
  explicit State(const RenderOptions& options)
      : isa(parse_isa(isa_name(options.isa))),
        threads(options.threads > 0 ? options.threads : default_threads()),
        arena(std::min(threads, tbb::this_task_arena::max_concurrency())),
        workers(threads),
        arenas(threads) {}

  void draw(const DrawList& list, Frame& frame);
  void map(const DrawList& list, Grid<float>& distances, Grid<std::int32_t>* nearest_draws);
  void start(Frame& frame, Isa frame_isa);
  TriangleId prepare_draws(const DrawList& list, Frame& frame, const Stages& stages, Variant variant);
  void set_up(const DrawList& list, const Frame& frame, const Stages& stages, TriangleId triangle_count);

  // Calls job(index, slot) for each index below `count`, and returns the time that took. Each thread has a
  // slot of its own for what it writes. Threads claim runs of indices, so that neighbouring tiles stay in one
  // cache, and the runs shrink towards the end, so that all finish together.
  template <class Job>
  double in_parallel(std::size_t count, Job job) {
    const Stopwatch stopwatch;
    std::atomic<std::size_t> next = 0;
    const auto work = [&](std::size_t slot) {
      const DefaultArithmetic arithmetic;
      for (std::size_t first = 0; first < count;) {
        const std::size_t share = (count - std::min<std::size_t>(next, count)) / threads / 8 + 1;
        first = next.fetch_add(share);
        for (std::size_t index = first; index < std::min(first + share, count); ++index) job(index, slot);
      }
    };
    const auto run = [&] {
      tbb::parallel_for(std::size_t{0}, std::min<std::size_t>(threads, count), work,
                        tbb::simple_partitioner());
    };
    // Threads are slow to move between arenas, so the caller's is used unless it has too many.
    if (threads < tbb::this_task_arena::max_concurrency()) {
      arena.execute(run);
    } else {
      tbb::this_task_arena::isolate(run);
    }
    return stopwatch.seconds();
  }

  Isa isa;
  int threads;
  tbb::task_arena arena;
  std::vector<Worker> workers;
  std::vector<FrameArena> arenas;
  Scratch<DrawState> draws;
  Scratch<TriangleId> first_ids;
  Scratch<Triangle> triangles;
  Isa last_isa = Isa::portable;
  bool bins_are_empty = true;
  FrameStats stats;
};

void Renderer::State::start(Frame& frame, Isa frame_isa) {
  for (Worker& worker : workers) {
    // Tile memory is laid out for one instruction set, and a frame that threw may have left triangles behind.
    if (frame_isa != last_isa || !bins_are_empty) worker = Worker();
    const std::size_t tiles = static_cast<std::size_t>(frame.tile_columns) * frame.tile_rows;
    if (worker.bins.size() < tiles) worker.bins.resize(tiles);
    worker.pieces.clear();
    worker.binned_triangles = worker.fragments = 0;
  }
  for (FrameArena& memory : arenas) memory.reset();
  last_isa = frame_isa;
  frame.workers = workers;
  stats = {};
}

// Returns how many triangles are left.
TriangleId Renderer::State::prepare_draws(const DrawList& list, Frame& frame, const Stages& stages,
                                          Variant variant) {
  const std::size_t count = list.draws.size();
  DrawState* states = draws.with_room_for(count);
  TriangleId* firsts = first_ids.with_room_for(count + 1);
  frame.draws = states;
  frame.first_ids = firsts;

  const DrawPreparer preparer(list, frame, stages, variant);
  const std::size_t draws_per_job = std::clamp<std::size_t>(count / threads / 8, 8, 512);
  const auto in_runs = [&](auto visit) {
    stats.geometry_seconds +=
        in_parallel((count + draws_per_job - 1) / draws_per_job, [&](auto job, auto slot) {
          visit(job * draws_per_job, std::min(count, (job + 1) * draws_per_job), arenas[slot]);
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
  stats.triangles = submitted;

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

void Renderer::State::set_up(const DrawList& list, const Frame& frame, const Stages& stages,
                             TriangleId triangle_count) {
  constexpr TriangleId cluster = MeshArrays::cluster_size;
  const TriangleId per_job = std::clamp(triangle_count / threads / 8 / cluster, 1, 64) * cluster;
  const std::span firsts(frame.first_ids, list.draws.size() + 1);
  stats.geometry_seconds += in_parallel((triangle_count + per_job - 1) / per_job, [&](auto job, auto slot) {
    const TriangleId begin = static_cast<TriangleId>(job) * per_job,
                     end = std::min(begin + per_job, triangle_count);
    auto draw = static_cast<std::uint32_t>(std::upper_bound(firsts.begin(), firsts.end(), begin) -
                                           firsts.begin() - 1);
    for (; firsts[draw] < end; ++draw) {
      const TriangleId first = std::max(begin, firsts[draw]), last = std::min(end, firsts[draw + 1]);
      if (first < last) stages.set_up(frame, workers[slot], draw, first - firsts[draw], last - firsts[draw]);
    }
  });
}

void Renderer::State::draw(const DrawList& list, Frame& frame) {
  const Stopwatch stopwatch;
  const bool traced = frame.probe && frame.probe->settings.values;
  const Variant variant{traced ? tracing_isa(isa) : isa, traced};
  const Stages& stages = *stages_for({variant.isa});
  start(frame, variant.isa);

  const TriangleId triangle_count = prepare_draws(list, frame, stages, variant);
  frame.triangles = triangles.with_room_for(triangle_count);
  bins_are_empty = false;
  set_up(list, frame, stages, triangle_count);
  stats.tile_seconds = in_parallel(
      static_cast<std::size_t>(frame.tile_columns) * frame.tile_rows,
      [&](auto tile, auto slot) { stages.draw_tile(frame, workers[slot], static_cast<int>(tile)); });
  bins_are_empty = true;

  for (const Worker& worker : workers) {
    stats.binned_triangles += worker.binned_triangles;
    stats.fragments += worker.fragments;
  }
  stats.serial_seconds = stopwatch.seconds() - stats.geometry_seconds - stats.tile_seconds;
}

void Renderer::State::map(const DrawList& list, Grid<float>& distances, Grid<std::int32_t>* nearest_draws) {
  const DefaultArithmetic arithmetic;
  Frame frame = frame_of(list);
  frame.samples = 1;
  frame.distances = sized(distances, frame);
  if (nearest_draws) frame.nearest_draws = sized(*nearest_draws, frame);
  draw(list, frame);
}

Renderer::Renderer(const RenderOptions& options) : state_(std::make_unique<State>(options)) {}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

Image Renderer::render(const DrawList& list) {
  Image image;
  render(list, image);
  return image;
}

void Renderer::render(const DrawList& list, Image& image, Probe* probe) {
  const DefaultArithmetic arithmetic;
  Frame frame = frame_of(list);
  if (needs_shadow_maps(list)) return render(with_shadow_maps(*this, list), image, probe);
  frame.pixels = sized(image, frame);
  frame.probe = probe;
  state_->draw(list, frame);
}

SurfaceMap Renderer::map_surfaces(const DrawList& list) {
  SurfaceMap map;
  state_->map(list, map.distance, &map.draw);
  return map;
}

void Renderer::map_distances(const DrawList& list, Grid<float>& distances) {
  state_->map(list, distances, nullptr);
}

const FrameStats& Renderer::stats() const { return state_->stats; }

}  // namespace kiln
