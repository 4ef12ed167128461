#include <algorithm>
#include <deque>

#include "rasterizer/image/image_file.hpp"
#include "tools/bench/agreement.hpp"
#include "tools/bench/measures.hpp"
#include "tools/bench/table.hpp"
#include "tools/bench/timing.hpp"
#include "tools/bench/worker.hpp"

namespace kiln::bench {
namespace {

namespace fs = std::filesystem;

// After a change of turn the caches hold the other side's data.
// That slows one frame, which the median ignores.
constexpr int frames_per_turn = 5;
const std::string refusal = "pictures differ";

bool agree(const Image& kiln, const Image& llvmpipe, const std::string& label, const Settings& settings) {
  const Disagreement found = disagreement(kiln, llvmpipe);
  if (!settings.pictures.empty()) {
    write_png(settings.pictures / (label + " kiln.png"), kiln);
    write_png(settings.pictures / (label + " llvmpipe.png"), llvmpipe);
  }
  if (!found.is_noise() || !settings.pictures.empty()) {
    fmt::print(stderr, "{}: mean difference {:.2f} levels, {:.3f}% stray pixels\n", label, found.mean,
               100 * found.strays);
  }
  return found.is_noise();
}

// The kiln contenders come first, and then the llvmpipes.
struct Race {
  Row names;
  std::vector<double> seconds;
  std::vector<double> megabytes;
  bool pictures_agree = true;
};

Race run_race(const Shot& shot, const std::vector<std::string>& isas, const Settings& settings) {
  std::deque<Worker> workers;
  for (const std::string& isa : isas) workers.emplace_back(Contender{isa, settings.threads}, shot);
  for (const Contender& llvmpipe : llvmpipes(settings)) workers.emplace_back(llvmpipe, shot);

  Race race;
  std::vector<Job> jobs;
  for (Worker& worker : workers) {
    race.names.push_back(worker.warm_up());
    jobs.emplace_back([&worker](int frame) { return worker.draw(frame); });
  }
  race.seconds = medians_in_turns(jobs, shot.frames, frames_per_turn);
  for (Worker& worker : workers) race.megabytes.push_back(worker.peak_megabytes());

  for (const int frame : {shot.frames / 3, shot.frames - 1}) {
    const auto picture = [&](std::size_t i) {
      workers[i].draw(frame);
      return workers[i].picture();
    };
    const Image reference = picture(0);
    for (std::size_t i = 1; i < workers.size(); ++i) {
      const std::string label = fmt::format("{} x{} frame {} {}", fs::path(shot.workload.id).stem().string(),
                                            shot.samples, frame, race.names[i]);
      race.pictures_agree &=
          i < isas.size() ? picture(i) == reference : agree(reference, picture(i), label, settings);
    }
  }
  return race;
}

double least_from(const std::vector<double>& values, std::size_t first) {
  return *std::min_element(values.begin() + static_cast<std::ptrdiff_t>(first), values.end());
}

void print_summary(const std::vector<std::vector<double>>& ratios_by_isa, std::size_t contenders) {
  Row means(2 + contenders), lowest(2 + contenders);
  means[0] = "**Geometric mean**";
  lowest[0] = "**Lowest**";
  for (const std::vector<double>& ratios : ratios_by_isa) {
    means.push_back("**" + as_ratio(geometric_mean(ratios)) + "**");
    lowest.push_back("**" + as_ratio(least_from(ratios, 0)) + "**");
  }
  print_row(means);
  print_row(lowest);
}

bool print_races(const std::string& title, const Settings& settings) {
  const std::size_t kilns = settings.isas.size();
  std::vector<std::vector<double>> ratios(kilns);
  bool all_agree = true;
  Row names;
  for (const Workload& workload : find_workloads(settings.workloads)) {
    for (const int samples : settings.samples) {
      const Race race = run_race({workload, samples, settings.frames}, settings.isas, settings);
      if (names.empty()) {
        names = race.names;
        Row columns = Row{"Workload", "Samples"} + names;
        for (std::size_t i = 0; i < kilns; ++i) columns.push_back("Ratio, " + names[i]);
        print_header(title, columns);
      }
      Row row{workload.id + " " + workload.title, std::to_string(samples)};
      for (const double seconds : race.seconds) row.push_back(as_ms(seconds));
      for (std::size_t i = 0; i < kilns; ++i) {
        ratios[i].push_back(least_from(race.seconds, kilns) / race.seconds[i]);
        row.push_back(race.pictures_agree ? as_ratio(ratios[i].back()) : refusal);
      }
      print_row(row);
      all_agree &= race.pictures_agree;
    }
  }
  if (all_agree && ratios[0].size() > 1) print_summary(ratios, names.size());
  return all_agree;
}

}  // namespace

bool measure_frames(const Settings& settings) { return print_races("Warm frames", settings); }

bool measure_shader(const Settings& settings) {
  Settings slow = settings;
  slow.workloads = {shader_workload};
  slow.samples = {1};
  slow.frames = std::min(settings.frames, frames_per_turn);
  return print_races("A user's shader", slow);
}

bool measure_memory(const Settings& settings) {
  bool all_agree = true;
  print_header("Peak memory at 3840×2160 with 4 samples",
               {"Workload", "kiln", "The smaller llvmpipe", "Share"});
  for (Workload workload :
       find_workloads(settings.workloads.empty() ? Row{"8", "9", "12l"} : settings.workloads)) {
    workload.width = 3840;
    workload.height = 2160;
    const Race race = run_race({workload, 4, 2}, {settings.isas.front()}, settings);
    const double kiln = race.megabytes[0], llvmpipe = least_from(race.megabytes, 1);
    print_row({workload.id + " " + workload.title, fmt::format("{:.0f} MB", kiln),
               fmt::format("{:.0f} MB", llvmpipe),
               race.pictures_agree ? fmt::format("{:.0f}%", 100 * kiln / llvmpipe) : refusal});
    all_agree &= race.pictures_agree;
  }
  return all_agree;
}

bool measure_png_sequence(const Settings& settings) {
  bool all_agree = true;
  print_header("120 frames to PNG files, whole process, 4 samples",
               {"Workload", "kiln", "The faster llvmpipe, with libpng", "Ratio"});
  for (const Workload& workload :
       find_workloads(settings.workloads.empty() ? Row{"1"} : settings.workloads)) {
    const Shot shot{workload, 4, 120};
    const fs::path ours = work_dir / "sequence/kiln", theirs = work_dir / "sequence/llvmpipe";
    std::vector<double> kiln_runs, llvmpipe_runs;
    bool pictures_agree = true;
    for (const Contender& llvmpipe : llvmpipes(settings)) {
      fs::create_directories(theirs);
      kiln_runs.push_back(
          seconds_to_run(shot.render_command(settings.threads) + Command{"-o", ours / "f_####.png"}));
      llvmpipe_runs.push_back(seconds_of([&] { Worker(llvmpipe, shot).write_frames(theirs); }));
      pictures_agree &=
          agree(read_image(ours / "f_0119.png"), read_image(theirs / "f_0119.png"), "sequence", settings);
      fs::remove_all(work_dir / "sequence");
    }
    const double kiln = median(kiln_runs), llvmpipe = least_from(llvmpipe_runs, 0);
    print_row({workload.id + " " + workload.title, fmt::format("{:.2f} s", kiln),
               fmt::format("{:.2f} s", llvmpipe), pictures_agree ? as_ratio(llvmpipe / kiln) : refusal});
    all_agree &= pictures_agree;
  }
  return all_agree;
}

}  // namespace kiln::bench
