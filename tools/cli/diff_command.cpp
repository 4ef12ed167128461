#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/golden/diff.hpp"
#include "tools/cli/results.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

double parse_up_to(const std::string& text, double most) {
  double value = 0;
  parse(text, value);
  if (!(value >= 0 && value <= most)) throw Error(fmt::format("expected a number from 0 to {}", most));
  return value;
}

Region parse_region(const std::string& text) {
  if (std::count(text.begin(), text.end(), ',') != 3) throw Error("expected four numbers: X,Y,WIDTH,HEIGHT");
  const auto [x, after_x] = parse_pair<std::string>(text, ",");
  const auto [y, size] = parse_pair<std::string>(after_x, ",");
  const auto [width, height] = parse_pair<std::string>(size, ",");
  const auto number = [](const std::string& part, int least) {
    return parse_in_range(part, least, INT32_MAX);
  };
  return {number(x, 0), number(y, 0), number(width, 1), number(height, 1)};
}

class DiffCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("EXPECTED", job_.expected, "An image, or a folder of PNGs");
    arguments.positional("ACTUAL", job_.actual, "Another");
    arguments.positional("DIFF", job_.difference, "Where to draw the difference: a PNG, or a folder",
                         Arguments::Need::optional);
    output_.declare(arguments);

    arguments.group = "Tolerances (by default, none)";
    Tolerance& tolerance = job_.tolerance;
    using Text = const std::string&;
    const auto threshold = [&](Text text) { tolerance.threshold = parse_up_to(text, 255); };
    const auto pixels = [&](Text text) { tolerance.max_pixels = parse_in_range(text, 0, INT32_MAX); };
    const auto percent = [&](Text text) { tolerance.max_percent = parse_up_to(text, 100); };
    const auto ssim = [&](Text text) { tolerance.min_ssim = parse_up_to(text, 1); };
    const auto ignore = [&](Text text) { tolerance.ignore.push_back(parse_region(text)); };
    arguments.handle("--threshold", "N", threshold,
                     "Overlook a difference of up to N in each channel, 0..255");
    arguments.handle("--max-pixels", "N", pixels, "Pass with up to N different pixels");
    arguments.handle("--max-percent", "P", percent, "Pass with up to P% of the pixels different");
    arguments.handle("--min-ssim", "S", ssim, "Pass with a structural similarity of at least S, 0..1");
    arguments.handle("--ignore", "X,Y,W,H", ignore, "Leave out a rectangle, as often as needed");
    arguments.all.back().repeats = true;

    arguments.examples =
        R"(Examples:
  kiln diff before.png after.png diff.png
  kiln diff before.png after.png --threshold 2 --max-pixels 10
  kiln diff expected/ actual/ --report report)";
  }

  Exit run() override {
    return output_.run([this] { return compare_and_print(); });
  }

 private:
  std::vector<golden::Result> compare_and_print() {
    const bool folders = fs::is_directory(job_.expected);
    if (folders != fs::is_directory(job_.actual)) {
      const fs::path& other = folders ? job_.actual : job_.expected;
      throw Error({other.string()},
                  fs::exists(other) ? "cannot compare a file with a folder" : "no such folder");
    }
    job_.keep_pictures = !output_.report.empty();
    std::vector<golden::Result> results = folders ? diff_folders(job_) : std::vector{diff_files(job_)};
    if (folders) {
      output_.print(results);
    } else {
      output_.print(results[0]);
    }
    return results;
  }

  golden::DiffJob job_;
  ResultOptions output_{.title = "kiln diff"};
};

const Registered<DiffCommand> registered("diff", "Compare two images, or two folders of them");

}  // namespace
}  // namespace kiln::cli
