#include "tools/cli/overwrites.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "rasterizer/formats/assets/asset_folder.hpp"
#include "rasterizer/formats/model_file.hpp"
#include "rasterizer/platform/files.hpp"
#include "tools/cli/batch.hpp"
#include "tools/cli/earlier_output.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

// The existing files that some jobs read and write.
struct Traffic {
  struct Output {
    std::string file, writer;
  };
  std::map<FileId, std::string> readers;
  std::map<FileId, Output> outputs;

  void add(const RenderJob& job) {
    for (const fs::path& file : job.files_read()) {
      if (const auto state = file_state(file)) readers.try_emplace(state->id, job.path());
    }
    job.for_each_output([&](const fs::path& file) {
      if (const auto state = file_state(file)) outputs.try_emplace(state->id, Output{file, job.path()});
    });
  }

  void refuse_overlap() const {
    for (const auto& [id, output] : outputs) {
      const auto reader = readers.find(id);
      if (reader == readers.end()) continue;
      throw Error(fmt::format("will not overwrite {}, which {} reads; give -o another name", output.file,
                              reader->second));
    }
  }
};

// Where some inputs could read, as far as can be told without loading them. A model keeps to its own folders.
class Reach {
 public:
  Reach(const SceneOptions& options, std::span<const fs::path> inputs) {
    const auto may_name_file = [](const TypedOption& option) {
      return option.name == "--set" || option.name == "--shader";
    };
    is_boundless_ = !std::all_of(inputs.begin(), inputs.end(), is_model_file) ||
                    std::any_of(options.typed.begin(), options.typed.end(), may_name_file);
    for (const fs::path& input : inputs) {
      const AssetFolder folder(input, options.load_options.asset_root);
      places_.insert(folder.roots().begin(), folder.roots().end());
      places_.insert(real_path(input));
    }
  }

  bool includes(const fs::path& file) const {
    if (!file_state(file)) return false;
    fs::path place = real_path(file);
    while (place.has_relative_path() && !places_.contains(place)) place = place.parent_path();
    return is_boundless_ || places_.contains(place);
  }

 private:
  static fs::path real_path(const fs::path& path) {
    std::error_code missing;
    return fs::canonical(path, missing);
  }

  bool is_boundless_ = false;
  std::set<fs::path> places_;
};

// Whether an output may already exist where an input could read it.
bool is_any_file_at_risk(const RenderRequest& request, const OutputPattern& pattern) {
  const Reach reach(request.scene, request.inputs);
  std::set<fs::path> searched;
  for (const fs::path& input : request.inputs_of_shard()) {
    const fs::path output = fs::absolute(pattern.path(input));
    if (reach.includes(output)) return true;
    // The frames' numbers are not known until the input is loaded.
    if (!pattern.is_numbered() || !searched.insert(output.parent_path()).second) continue;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(output.parent_path(), missing)) {
      if (entry.path().extension() == output.extension() && reach.includes(entry)) return true;
    }
  }
  return false;
}

}  // namespace

void refuse_to_overwrite_own_files(const RenderJob& job) {
  Traffic traffic;
  traffic.add(job);
  traffic.refuse_overlap();
}

std::map<fs::path, std::string> refuse_to_overwrite_batch_files(const RenderRequest& request) {
  if (request.inputs.size() < 2 || request.pattern().is_stdout()) return {};
  const std::vector<DebugView> views = request.views.all();
  const auto is_risky = [&](const DebugView& view) {
    return is_any_file_at_risk(request, request.pattern(view));
  };
  if (std::none_of(views.begin(), views.end(), is_risky)) return {};

  std::vector<fs::path> files, unknown;
  for (const fs::path& input : request.inputs) {
    std::error_code missing;
    if (fs::is_regular_file(input, missing)) files.push_back(input);
    if (fs::is_other(input, missing)) unknown.push_back(input);
  }
  Traffic traffic;
  Batch{request, [&](RenderJob& job, Renderer&) { traffic.add(job); },
        [&](const fs::path& input, const std::string&) { unknown.push_back(input); }}
      .run(files);
  traffic.refuse_overlap();

  std::map<fs::path, std::string> held_back;
  if (unknown.empty() || request.pattern().format() != Format::png) return held_back;
  const Reach reach(request.scene, unknown);
  for (const auto& [id, output] : traffic.outputs) {
    if (!reach.includes(output.file) || !is_from_elsewhere(output.file)) continue;
    held_back[output.writer] =
        fmt::format("will not overwrite {}: kiln did not draw it, and cannot tell whether {}{} reads it",
                    output.file, unknown.front().string(), unknown.size() > 1 ? " or another input" : "");
  }
  return held_back;
}

}  // namespace kiln::cli
