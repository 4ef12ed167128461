#include "rasterizer/golden/baseline.hpp"

#include <fmt/core.h>

#include "rasterizer/core/error.hpp"
#include "rasterizer/core/version.hpp"
#include "rasterizer/golden/diff_image.hpp"
#include "rasterizer/golden/find_files.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/image/png_chunks.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln::golden {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

// The notes are tEXt chunks, each a key, a zero byte and a value. The source map has a private chunk.
constexpr const char* revision_key = "kiln pixel revision";
constexpr const char* name_key = "kiln baseline";
constexpr const char* scene_key = "kiln scene";  // Relative to the baseline's folder.
constexpr std::string_view sources_chunk = "klSM";

std::string note(const char* key, const std::string& value = "") { return key + "\0"s + value; }

std::optional<std::string_view> find_note(const std::vector<png::Chunk>& chunks, const char* key) {
  return png::find(chunks, "tEXt", note(key));
}

fs::path folder_of(const fs::path& file) { return located(file).parent_path(); }

void write_baseline(const Candidate& candidate, const fs::path& path) {
  const std::string revision = note(revision_key, std::to_string(pixel_revision));
  const std::string name = note(name_key, path.filename().string());
  std::vector<png::Chunk> chunks{{"tEXt", revision}, {"tEXt", name}};
  std::string scene, sources;
  if (!candidate.scene.empty()) {
    scene = note(scene_key, located(candidate.scene).lexically_relative(folder_of(path)).generic_string());
    chunks.push_back({"tEXt", scene});
  }
  if (candidate.map_sources) {
    sources = candidate.map_sources().encode();
    chunks.push_back({sources_chunk, sources});
  }
  write_file(path, png::with_chunks(encode_png(candidate.image), chunks));
}

std::vector<Suspect> find_suspects(const Candidate& candidate, const Comparison& comparison,
                                   const std::vector<png::Chunk>& chunks) {
  if (!candidate.map_sources || !comparison.same_size()) return {};
  const SourceMap now = candidate.map_sources();
  const std::optional<SourceMap> before = SourceMap::decode(png::find(chunks, sources_chunk).value_or(""));
  const bool usable = before && before->fits(candidate.image.width, candidate.image.height);
  return blame(comparison.levels, usable ? *before : now, now);
}

void compare_with_file(const Candidate& candidate, const fs::path& path, const Tolerance& tolerance,
                       const BaselineOptions& options, Result& result) {
  const std::string file = read_image_file(path);
  FullDepthImage expected;
  std::vector<png::Chunk> chunks;
  try {
    expected = decode_full_depth(file, path.string());
    chunks = png::split(file, path.string());
  } catch (const Error& error) {
    if (!options.update) throw;
    result = {result.name, Status::failed, {error.what()}};
    return;
  }

  Comparison& comparison = result.comparison.emplace(compare(expected, candidate.image, tolerance));
  if (!comparison.passed) {
    result.status = Status::failed;
    result.suspects = find_suspects(candidate, comparison, chunks);
    const std::optional<std::string_view> revision = find_note(chunks, revision_key);
    if (revision && *revision != std::to_string(pixel_revision)) {
      result.notes.push_back(
          fmt::format("the baseline is from pixel revision {} and this kiln draws revision {}, so kiln "
                      "itself may be the cause",
                      *revision, pixel_revision));
    }
    if (options.keep_pictures) {
      result.expected_png = encode_png(to_8_bits(std::move(expected)));
      result.difference_png = draw_difference(candidate.image, comparison, tolerance.ignore);
    }
  }
  comparison.levels = {};
}

// Two scenes of one name that are checked in separate runs must not take turns to overwrite one baseline.
void refuse_another_scenes_baseline(const Candidate& candidate, const fs::path& baseline) {
  const fs::path owner = read_provenance(baseline).scene;
  if (!candidate.scene.empty() && fs::exists(owner) && !fs::equivalent(owner, candidate.scene)) {
    throw Error({baseline.string()},
                fmt::format("this is the baseline of {}; delete it, or give {} a [check] name",
                            fs::proximate(owner).string(), candidate.scene.string()));
  }
}

}  // namespace

Result check_baseline(const Candidate& candidate, const fs::path& baseline, const Tolerance& tolerance,
                      const BaselineOptions& options) {
  Result result{baseline.string()};
  if (options.update) remove_abandoned_draft(baseline);
  if (fs::exists(baseline)) {
    compare_with_file(candidate, baseline, tolerance, options, result);
  } else {
    result.status = Status::missing;
    if (!options.update) result.notes.push_back("there is no baseline " + baseline.string());
  }
  if (result.status == Status::passed) return result;

  if (options.keep_pictures) result.actual_png = encode_png(candidate.image);
  if (options.update) {
    refuse_another_scenes_baseline(candidate, baseline);
    write_baseline(candidate, baseline);
    result.status = result.status == Status::missing ? Status::created : Status::updated;
  }
  return result;
}

bool environment_wants_update() {
  const char* value = std::getenv("KILN_UPDATE_GOLDENS");
  return value && value == "1"s;
}

Provenance read_provenance(const fs::path& baseline) try {
  const std::string file = read_image_file(baseline);
  const std::vector<png::Chunk> chunks = png::split(file, baseline.string());
  if (find_note(chunks, name_key) != baseline.filename().string()) return {};
  const std::optional<std::string_view> scene = find_note(chunks, scene_key);
  return {true, scene ? (folder_of(baseline) / *scene).lexically_normal() : fs::path()};
} catch (const Error&) {
  return {};
}

}  // namespace kiln::golden
