#include <numeric>

#include "tools/bench/measures.hpp"
#include "tools/bench/table.hpp"
#include "tools/bench/timing.hpp"
#include "tools/bench/worker.hpp"

namespace kiln::bench {
namespace {

struct Timings {
  std::vector<double> frame, geometry, tiles, serial;
  FrameStats last;
};

// In this process, where a profiler sees it.
Timings time_frames(const Shot& shot, const Settings& settings) {
  const LoadedShot loaded(shot);
  Renderer renderer({.threads = settings.threads, .isa = parse_isa(settings.isas.front())});
  Image image = renderer.render(loaded.frames.front());
  Timings timings;
  for (const DrawList& list : loaded.frames) {
    timings.frame.push_back(seconds_of([&] { renderer.render(list, image); }));
    timings.last = renderer.stats();
    timings.geometry.push_back(timings.last.geometry_seconds);
    timings.tiles.push_back(timings.last.tile_seconds);
    timings.serial.push_back(timings.last.serial_seconds);
  }
  return timings;
}

std::vector<Shot> shots_of(const Settings& settings, const Row& default_workloads, int frames) {
  std::vector<Shot> shots;
  for (const Workload& workload :
       find_workloads(settings.workloads.empty() ? default_workloads : settings.workloads)) {
    for (const int samples : settings.samples) shots.push_back({workload, samples, frames});
  }
  return shots;
}

Row label_of(const Shot& shot) {
  return {shot.workload.id + " " + shot.workload.title, std::to_string(shot.samples)};
}

}  // namespace

void measure_stages(const Settings& settings) {
  print_header("Where kiln's frame goes",
               {"Workload", "Samples", "Frame", "Geometry", "Tiles", "Serial", "Triangles", "Binned",
                "Fragments", "Predicted speed-up, 16 cores", "64 cores"});
  for (const Shot& shot : shots_of(settings, {}, settings.frames)) {
    const Timings timings = time_frames(shot, settings);
    const double frame = median(timings.frame), serial = median(timings.serial);
    // Amdahl's law, which knows nothing of memory bandwidth or uneven jobs.
    const double parallel = (frame - serial) * settings.threads;
    const auto predicted = [&](int cores) {
      return fmt::format("{:.0f}×", (serial + parallel) / (serial + parallel / cores));
    };
    print_row(label_of(shot) + Row{as_ms(frame), as_ms(median(timings.geometry)),
                                   as_ms(median(timings.tiles)), fmt::format("{:.2f}%", 100 * serial / frame),
                                   std::to_string(timings.last.triangles),
                                   std::to_string(timings.last.binned_triangles),
                                   std::to_string(timings.last.fragments), predicted(16), predicted(64)});
  }
}

void measure_scaling(const Settings& settings) {
  print_header("Threads",
               {"Workload", "Samples", "1 thread", fmt::format("{} threads", settings.threads), "Ratio"});
  for (const Shot& shot : shots_of(settings, {"6", "7", "8", "9", "10", "11"}, settings.frames)) {
    Worker one({settings.isas.front(), 1}, shot), all({settings.isas.front(), settings.threads}, shot);
    one.warm_up();
    all.warm_up();
    const std::vector<double> seconds = medians_in_turns(
        {[&](int frame) { return one.draw(frame); }, [&](int frame) { return all.draw(frame); }}, shot.frames,
        5);
    print_row(label_of(shot) + Row{as_ms(seconds[0]), as_ms(seconds[1]), as_ratio(seconds[0] / seconds[1])});
  }
}

void measure_command_line(const Settings& settings) {
  print_header("A frame through `kiln render --format rgba -o -`, mean of 60, start-up included",
               {"Workload", "Samples", "Library", "To /dev/null", "To a pipe"});
  for (const Shot& shot : shots_of(settings, {"6", "8", "10"}, 60)) {
    const Command render = shot.render_command(settings.threads) +
                           Command{"--isa", settings.isas.front(), "--format", "rgba", "-o", "-"};
    const Command silenced = Command{"sh", "-c", "exec \"$@\" > /dev/null", "sh"} + render;
    const std::vector<double> library = time_frames(shot, settings).frame;
    print_row(label_of(shot) + Row{as_ms(std::accumulate(library.begin(), library.end(), 0.0) / shot.frames),
                                   as_ms(seconds_to_run(silenced) / shot.frames),
                                   as_ms(seconds_to_run(render) / shot.frames)});
  }
}

}  // namespace kiln::bench
