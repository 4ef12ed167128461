#include "rasterizer/golden/golden_match.hpp"

#include "rasterizer/golden/baseline.hpp"
#include "rasterizer/golden/report.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln::golden {

Match match_golden(const Image& image, const std::filesystem::path& folder, const std::string& name,
                   const Tolerance& tolerance) {
  const BaselineOptions options{.update = environment_wants_update(), .keep_pictures = true};
  const Result result = check_baseline({image}, folder / (name + ".png"), tolerance, options);
  if (!result.is_failure()) return {true, describe(result)};

  const std::filesystem::path report = std::filesystem::absolute("golden-reports") / (name + ".html");
  write_file(report, html_report(name, {result}));
  return {false, describe(result) + "\nsee " + report.string() +
                     "\nif the new image is right, run again with KILN_UPDATE_GOLDENS=1"};
}

}  // namespace kiln::golden
