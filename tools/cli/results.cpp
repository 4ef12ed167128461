#include "tools/cli/results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "rasterizer/golden/junit.hpp"
#include "rasterizer/golden/report.hpp"
#include "rasterizer/platform/failure.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;
using golden::Result;
using golden::Status;
using Json = nlohmann::ordered_json;

Json pair(ivec2 value) { return {value.x, value.y}; }

void add_comparison(Json& json, const golden::Comparison& found) {
  json["expected_size"] = pair(found.expected_size);
  json["actual_size"] = pair(found.actual_size);
  if (!found.same_size()) return;
  json["bits"] = found.bits;
  json["compared_pixels"] = found.compared;
  json["different_pixels"] = found.different;
  json["tolerated_pixels"] = found.tolerated;
  json["largest_difference"] = found.largest;
  if (found.largest > 0) {
    json["worst"] = {
        {"pixel", pair(found.worst)}, {"expected", found.worst_expected}, {"actual", found.worst_actual}};
  }
  const Region& box = found.bounds;
  if (found.different > 0)
    json["bounds"] = {{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}};
  if (found.ssim) json["ssim"] = *found.ssim;
}

Json with_counts(Json json, const golden::Involvement& counts) {
  json.update({{"changed", counts.changed},
               {"arrived", counts.arrived},
               {"left", counts.left},
               {"area", counts.area}});
  return json;
}

Json to_json(const Result& result) {
  Json json{{"name", result.name}, {"status", name_of(result.status)}, {"notes", result.notes}};
  if (result.comparison) add_comparison(json, *result.comparison);
  for (const golden::Suspect& suspect : result.suspects) {
    Json entry = with_counts({{"material", suspect.material}, {"effect", suspect.effect}}, suspect);
    entry["objects"] = Json::array();
    for (const auto& object : suspect.objects)
      entry["objects"].push_back(with_counts({{"name", object.name}}, object));
    json["blame"].push_back(entry);
  }
  if (!result.explain_command.empty()) json["explain"] = explain_worst_pixel(result);
  return json;
}

void print_json(const Json& json) {
  fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

void print_cause(const Result& result) {
  const std::string cause = describe(result);
  std::fflush(stdout);  // Keeps the order in a log that has both streams.
  print_error(cause.find(result.name) == std::string::npos ? result.name + ": " + cause : cause);
}

void print_indented(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    fmt::print("         {}\n", line);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

struct ReportFile {
  fs::path path;
  std::string (*text)(const std::string& title, const std::vector<Result>& results);

  // A slip such as `--junit scenes/*.toml` names a file that is not ours to remove.
  bool is_earlier_report() const {
    if (!file_state(path)) return false;
    std::string first_line;
    std::getline(std::ifstream(path), first_line);
    return text("", {}).starts_with(first_line + "\n");
  }

  void write_failure(const std::string& title, const std::string& cause) const {
    try {
      write_file(path, text(title, {{title, Status::error, {cause}}}));
    } catch (const std::exception&) {
      std::error_code absent;  // On a full disk, say. No report is better than the last run's.
      fs::remove(fs::canonical(path, absent), absent);
    }
  }
};

// The small one first.
std::vector<ReportFile> report_files(const ResultOptions& options) {
  std::vector<ReportFile> files;
  if (!options.junit.empty()) files.push_back({options.junit, golden::junit_xml});
  if (!options.report.empty()) files.push_back({options.report / "index.html", golden::html_report});
  return files;
}

}  // namespace

void ResultOptions::declare(Arguments& arguments) {
  // This does not wait for run(), which a mistake in another option would keep from starting.
  const auto name = [this](fs::path& path) {
    return [this, &path](const std::string& text) {
      path = text;
      for (const ReportFile& file : report_files(*this)) {
        if (file.is_earlier_report()) file.write_failure(title, "the run did not finish");
      }
    };
  };
  arguments.flag("--json", json, "Print the findings as JSON");
  arguments.handle("--report", "DIR", name(report),
                   "Write DIR/index.html, one page with every failure's pictures");
  arguments.handle("--junit", "FILE", name(junit), "Write JUnit XML");
}

Exit ResultOptions::run(const std::function<std::vector<Result>()>& work) const {
  std::vector<ReportFile> unwritten = report_files(*this);
  try {
    const std::vector<Result> results = work();
    for (; !unwritten.empty(); unwritten.erase(unwritten.begin()))
      write_file(unwritten.front().path, unwritten.front().text(title, results));
    return exit_status(results);
  } catch (const std::exception& error) {
    for (const ReportFile& file : unwritten) {
      std::error_code unknown;
      if (!fs::exists(file.path, unknown) || file.is_earlier_report())
        file.write_failure(title, cause_of(error));
    }
    throw;
  }
}

void ResultOptions::print(const std::vector<Result>& results) const {
  Json all = Json::array();
  for (const Result& result : results) {
    if (result.status == Status::error) print_cause(result);
    if (json) {
      all.push_back(to_json(result));
      continue;
    }
    fmt::print("{:8} {}\n", name_of(result.status), result.name);
    if (result.status != Status::passed && result.status != Status::error) print_indented(describe(result));
  }
  const bool passed = exit_status(results) == Exit::success;
  if (json) return print_json({{"status", passed ? "passed" : "failed"}, {"results", all}});
  if (!passed && !report.empty()) fmt::print("report: {}\n", (report / "index.html").string());
  fmt::print("{}\n", summarize(results));
}

void ResultOptions::print(const Result& only_result) const {
  if (json) return print_json(to_json(only_result));
  const bool tolerated = !only_result.is_failure() && only_result.comparison->largest > 0;
  fmt::print("{}\n{}", describe(only_result), tolerated ? "that is within the tolerance\n" : "");
}

Exit exit_status(const std::vector<Result>& results) {
  Exit status = Exit::success;
  for (const Result& result : results) {
    if (result.status == Status::error) return Exit::error;
    if (result.is_failure()) status = Exit::differs;
  }
  return status;
}

}  // namespace kiln::cli
