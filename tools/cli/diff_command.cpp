#include <fmt/core.h>

#include "rasterizer/golden/diff.hpp"
#include "tools/cli/results.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

template <class T>
T parse_between(const std::string& text, T low, T high) {
  T value{};
  parse(text, value);
  if (!(value >= low && value <= high))
    throw Error(fmt::format("expected a number from {} to {}", low, high));
  return value;
}

Region parse_region(const std::string& text) {
  const auto [x, after_x] = parse_pair<std::string>(text, ",");
  const auto [y, size] = parse_pair<std::string>(after_x, ",");
  const auto [width, height] = parse_pair<std::string>(size, size.find('x') == std::string::npos ? "," : "x");
  constexpr int far = 1'000'000;
  return {parse_between(x, 0, far), parse_between(y, 0, far), parse_between(width, 1, far),
          parse_between(height, 1, far)};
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
    const auto number = [&]<class T>(const char* name, auto& value, T low, T high, const char* help) {
      arguments.handle(
          name, "N", [&value, low, high](const std::string& text) { value = parse_between(text, low, high); },
          help);
    };
    number("--threshold", tolerance.threshold, 0.0, 255.0,
           "Overlook a difference up to N in each channel, 0..255");
    number("--max-pixels", tolerance.max_pixels, 0, INT32_MAX, "Pass with up to N different pixels");
    number("--max-percent", tolerance.max_percent, 0.0, 100.0, "Pass with up to N% of the pixels different");
    number("--min-ssim", tolerance.min_ssim, 0.0, 1.0,
           "Pass with a structural similarity of at least N, 0..1");
    arguments.handle(
        "--ignore", "X,Y,W,H",
        [&](const std::string& text) { job_.tolerance.ignore.push_back(parse_region(text)); },
        "Leave out a rectangle; may be repeated");
    arguments.all.back().repeats = true;

    arguments.examples =
        "kiln diff before.png after.png diff.png\n"
        "kiln diff before.png after.png --threshold 2 --max-pixels 10\n"
        "kiln diff expected/ actual/ --report report/";
  }

  Exit run() override {
    const bool folders = fs::is_directory(job_.expected);
    if (folders != fs::is_directory(job_.actual)) {
      const fs::path& other = folders ? job_.actual : job_.expected;
      throw Error({other.string()},
                  fs::exists(other) ? "cannot compare a file with a folder" : "no such folder");
    }
    job_.keep_pictures = !output_.report.empty();
    const std::vector<golden::Result> results = folders ? diff_folders(job_) : std::vector{diff_files(job_)};
    if (folders) {
      output_.print(results);
    } else {
      output_.print(results[0]);
    }
    output_.write_reports("kiln diff", results);
    return exit_status(results);
  }

 private:
  golden::DiffJob job_;
  ResultOptions output_;
};

const Registered<DiffCommand> registered("diff", "Compare two images, or two folders of them");

}  // namespace
}  // namespace kiln::cli
