#include "rasterizer/golden/diff.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <set>

#include "rasterizer/core/error.hpp"
#include "rasterizer/golden/diff_image.hpp"
#include "rasterizer/golden/find_files.hpp"
#include "rasterizer/golden/side_by_side.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/image/png_chunks.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln::golden {
namespace {

namespace fs = std::filesystem;

// Judging an animation by its first frame would pass files that differ.
FullDepthImage decode_still(const std::string& bytes, const fs::path& path) {
  const bool is_png = bytes.starts_with(png::signature);
  if (bytes.starts_with("GIF8") || (is_png && png::find(png::split(bytes, path.string()), "acTL"))) {
    throw Error({path.string()},
                "cannot compare an animated PNG or a GIF; compare folders of frames instead");
  }
  return decode_full_depth(bytes, path.string());
}

void refuse_to_overwrite_inputs(const DiffJob& job) {
  if (job.difference.empty() || fs::is_other(job.difference)) return;
  for (const fs::path& input : {job.expected, job.actual}) {
    if (!fs::is_other(input) && is_within(job.difference, input)) {
      throw Error({job.difference.string()},
                  "the difference would be written over or into " + input.string());
    }
  }
}

enum class Draw { always, on_failure };

Result diff_pair(const DiffJob& job, Draw draw) {
  refuse_to_overwrite_inputs(job);
  FullDepthImage expected, actual;
  tbb::parallel_invoke([&] { expected = decode_still(read_image_file(job.expected), job.expected); },
                       [&] { actual = decode_still(read_image_file(job.actual), job.actual); });
  Comparison comparison = compare(expected, actual, job.tolerance);

  Result result{job.actual.string(), comparison.passed ? Status::passed : Status::failed};
  const bool keep = job.keep_pictures && !comparison.passed;
  const bool write = !job.difference.empty() && (draw == Draw::always || !comparison.passed);
  if (keep) {
    result.expected_png = encode_png(to_8_bits(std::move(expected)));
    result.actual_png = encode_png(to_8_bits(actual));
  }
  if (keep || write) {
    std::string png = draw_difference(to_8_bits(std::move(actual)), comparison, job.tolerance.ignore);
    if (write) write_file(job.difference, png);
    if (keep) result.difference_png = std::move(png);
  }
  comparison.levels = {};
  result.comparison = comparison;
  return result;
}

Result diff_in_folders(DiffJob job, const fs::path& name) {
  for (const fs::path& folder : {job.expected, job.actual}) {
    if (!fs::exists(folder / name)) return {name.string(), Status::missing, {"not in " + folder.string()}};
  }
  job.expected /= name;
  job.actual /= name;
  if (!job.difference.empty()) job.difference /= name;
  Result result = diff_pair(job, Draw::on_failure);
  result.name = name.string();
  return result;
}

}  // namespace

Result diff_files(const DiffJob& job) { return diff_pair(job, Draw::always); }

std::vector<Result> diff_folders(const DiffJob& job) {
  refuse_to_overwrite_inputs(job);
  std::set<fs::path> either;
  for (const fs::path& folder : {job.expected, job.actual}) {
    for (const fs::path& file : find_files(folder, ".png")) either.insert(file.lexically_relative(folder));
  }
  if (either.empty()) throw Error("no PNG files in " + job.expected.string() + " or " + job.actual.string());

  return judge_side_by_side({either.begin(), either.end()},
                            [&](const fs::path& name) { return std::vector{diff_in_folders(job, name)}; });
}

}  // namespace kiln::golden
