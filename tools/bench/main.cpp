#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "rasterizer/platform/processors.hpp"
#include "rasterizer/platform/this_program.hpp"
#include "tools/bench/measures.hpp"
#include "tools/bench/worker.hpp"

namespace kiln::bench {
namespace {

struct Measure {
  const char* name;
  const char* help;
  bool (*take)(const Settings&);
};

template <void (*take)(const Settings&)>
bool with_no_pictures_to_compare(const Settings& settings) {
  take(settings);
  return true;
}

constexpr Measure measures[] = {
    {"frames", "Warm frames against llvmpipe (the default)", measure_frames},
    {"stages", "kiln alone and in this process, for a profiler", with_no_pictures_to_compare<measure_stages>},
    {"threads", "All threads against one", with_no_pictures_to_compare<measure_scaling>},
    {"cli", "The command line against the library", with_no_pictures_to_compare<measure_command_line>},
    {"shader", "A ray marcher against its GLSL", measure_shader},
    {"memory", "Peak memory against llvmpipe", measure_memory},
    {"sequence", "120 PNG files against llvmpipe with libpng", measure_png_sequence},
    {"png", "The PNG encoder against stb_image_write", with_no_pictures_to_compare<measure_png_encoder>},
    {"start", "From process start to a PNG against f3d", with_no_pictures_to_compare<measure_start_to_png>},
    {"diff", "kiln diff against odiff", with_no_pictures_to_compare<measure_diff>},
    {"growth", "Time and memory at ten times the usual size", with_no_pictures_to_compare<measure_growth>},
    {"twins", "Scenes against the same without one feature", with_no_pictures_to_compare<measure_twins>},
};

int run(int argc, char** argv) {
  Settings settings{.threads = usable_cores()};
  std::string served;
  std::vector<int> size;
  CLI::App app("Measures kiln beside its peers, and prints Markdown. See docs/performance.md.", "kiln_bench");
  app.fallthrough();
  for (const Measure& measure : measures) app.add_subcommand(measure.name, measure.help);
  const CLI::App* all = app.add_subcommand("all", "Every measure above");
  app.add_option("-w,--workloads", settings.workloads, "1 to 11, 12s, 12l, or scene and model files")
      ->delimiter(',');
  app.add_option("--samples", settings.samples, "Default: 1,4")->delimiter(',')->check(CLI::IsMember({1, 4}));
  app.add_option("--isa", settings.isas, "kiln's instruction sets, such as auto,avx2")->delimiter(',');
  app.add_option("--threads", settings.threads, "Cores for each side. Default: all")
      ->check(CLI::Range(1, settings.threads));
  app.add_option("--frames", settings.frames, "Frames to take the median of")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  app.add_option("--mesa", settings.second_mesa, "The prefix of a second Mesa; the faster one counts")
      ->check(CLI::ExistingDirectory);
  app.add_option("--pictures", settings.pictures, "Save both sides' pictures in this folder");
  app.add_option("--odiff", settings.odiff, "odiff's native binary");
  app.add_option("--serve", served)->group("");
  app.add_option("--size", size)->delimiter('x')->expected(2)->group("");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  confine_to_cores(settings.threads);
  if (!served.empty()) {
    Workload workload = find_workloads(settings.workloads).at(0);
    workload.width = size.at(0);
    workload.height = size.at(1);
    serve({served, settings.threads}, {workload, settings.samples.front(), settings.frames});
    return 0;
  }

  survive_failed_writes();  // A worker that has failed is reported by name instead.
  prepare_work_dir();
  fmt::print("{}, {} threads, medians of {} frames.\n", processor_name(), settings.threads, settings.frames);
  bool pictures_agree = true;
  for (const Measure& measure : measures) {
    const bool is_default = app.get_subcommands().empty() && &measure == measures;
    if (is_default || all->parsed() || app.got_subcommand(measure.name))
      pictures_agree &= measure.take(settings);
  }
  return pictures_agree ? 0 : 1;
}

}  // namespace
}  // namespace kiln::bench

int main(int argc, char** argv) {
  try {
    return kiln::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kiln_bench: %s\n", error.what());
    return 2;
  }
}
