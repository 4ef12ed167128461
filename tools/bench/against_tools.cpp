#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <algorithm>

#include "rasterizer/core/error.hpp"
#include "rasterizer/image/image_file.hpp"
#include "tools/bench/libpng.hpp"
#include "tools/bench/measures.hpp"
#include "tools/bench/table.hpp"
#include "tools/bench/timing.hpp"
#include "tools/bench/workload.hpp"

namespace kiln::bench {
namespace {

namespace fs = std::filesystem;

constexpr int runs = 5;

struct Subject {
  const char* title;
  const char* workload;
};
constexpr Subject smooth{"Smooth shading", "7"}, photo_like{"Photo-like", "6"};

Image draw(const Subject& subject, int height) {
  Workload workload = find_workloads({subject.workload}).at(0);
  workload.width = height * 16 / 9;
  workload.height = height;
  return Renderer().render(LoadedShot({workload}).frames.front());
}

// Without alpha, which kiln's encoder also leaves out of an opaque image.
std::vector<std::uint8_t> to_rgb(const Image& image) {
  std::vector<std::uint8_t> bytes;
  for (const Rgba8& pixel : image.pixels) bytes.insert(bytes.end(), {pixel.r, pixel.g, pixel.b});
  return bytes;
}

// As a small fault would: a patch of 1% of the image goes darker.
Image with_a_fault(Image image) {
  for (int y = image.height * 4 / 10; y < image.height * 5 / 10; ++y) {
    for (int x = image.width * 6 / 10; x < image.width * 7 / 10; ++x) image.at(x, y).g /= 2;
  }
  return image;
}

Job timed(const Command& command, int status = 0) {
  return [=](int) { return seconds_to_run(command, status); };
}

// A display that is already running, so that f3d is not charged for starting it.
class VirtualDisplay {
 public:
  std::string variable() const { return "DISPLAY=:" + number_; }

 private:
  // The shell stops the server when its own input is closed.
  PipedProcess server_{
      {"sh", "-c", "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1920x1080x24 & read -r _; kill $!"}};
  std::string number_ = server_.read_line();
};

}  // namespace

void measure_png_encoder(const Settings&) {
  print_header("Encoding one 1080p PNG",
               {"Picture", "kiln", "stb_image_write", "Ratio", "kiln's size", "stb's size", "Size ratio"});
  for (const Subject& subject : {smooth, photo_like}) {
    const Image image = draw(subject, 1080);
    const std::vector<std::uint8_t> rgb = to_rgb(image);
    std::string ours;
    int their_size = 0;
    const auto encode_with_stb = [&] {
      std::free(stbi_write_png_to_mem(rgb.data(), 0, image.width, image.height, 3, &their_size));
    };
    const std::vector<double> seconds =
        medians_in_turns({[&](int) { return seconds_of([&] { ours = encode_png(image); }); },
                          [&](int) { return seconds_of(encode_with_stb); }},
                         runs);
    if (decode_image(ours, "the encoded picture") != image) throw Error("the PNG does not hold the picture");
    print_row({subject.title, as_ms(seconds[0]), as_ms(seconds[1]), as_ratio(seconds[1] / seconds[0]),
               fmt::format("{} kB", ours.size() / 1000), fmt::format("{} kB", their_size / 1000),
               as_ratio(static_cast<double>(ours.size()) / their_size)});
  }
}

void measure_start_to_png(const Settings& settings) {
  if (!fs::exists(test_data("gltf")))
    return fmt::print(stderr, "Skipping f3d: KILN_TEST_DATA has no models\n");
  print_header("From process start to a 1080p PNG", {"Model", "kiln", "f3d", "Ratio"});
  const VirtualDisplay display;
  const fs::path folder = settings.pictures.empty() ? work_dir : settings.pictures;
  fs::create_directories(folder);
  std::vector<double> ratios;
  for (const char* name : {"gltf/Duck/glTF-Binary/Duck.glb", "gltf/Fox/glTF-Binary/Fox.glb",
                           "meshes/obj/spot/spot_triangulated.obj", "meshes/obj/koala/koala.obj",
                           "meshes/obj/pandora/pandora.obj"}) {
    const fs::path model = test_data(name);
    const std::string output = folder / model.stem();
    const Command kiln{binary_dir / "kiln", "render", model, "--size", "1920x1080", "-o",
                       output + " kiln.png"};
    const Command f3d{"env",
                      display.variable(),
                      "f3d",
                      model,
                      "--dry-run",
                      "--quiet",
                      "--resolution=1920,1080",
                      "--output=" + output + " f3d.png"};
    const std::vector<double> seconds = medians_in_turns({timed(kiln), timed(f3d)}, runs);
    ratios.push_back(seconds[1] / seconds[0]);
    print_row({model.filename(), as_ms(seconds[0]), as_ms(seconds[1]), as_ratio(ratios.back())});
  }
  print_row({"**Geometric mean**", "", "", "**" + as_ratio(geometric_mean(ratios)) + "**"});
}

void measure_diff(const Settings& settings) {
  constexpr int kiln_differs = 1, odiff_differs = 22;
  print_header("Comparing two PNGs, whole process", {"Pictures", "Written by", "kiln diff", "odiff", "Ratio",
                                                     "kiln, no diff image", "odiff, no diff image", "Ratio"});
  const fs::path a = work_dir / "a.png", b = work_dir / "b.png", diff = work_dir / "diff.png";
  const auto compare = [&](const Subject& subject, int height, const char* writer, auto write) {
    const Image image = draw(subject, height);
    write(a, image);
    write(b, with_a_fault(image));
    Row row{fmt::format("{}, {}×{}", subject.title, image.width, height), writer};
    for (const Command& files : {Command{a, b, diff}, Command{a, b}}) {
      const std::vector<double> seconds = medians_in_turns(
          {timed(Command{binary_dir / "kiln", "diff"} + files, kiln_differs),
           timed(Command{settings.odiff, "--threshold=0", "--parsable-stdout"} + files, odiff_differs)},
          runs);
      row = row + Row{as_ms(seconds[0]), as_ms(seconds[1]), as_ratio(seconds[1] / seconds[0])};
    }
    print_row(row);
  };
  for (const Subject& subject : {smooth, photo_like}) {
    compare(subject, 1080, "kiln", write_png);
    compare(subject, 2160, "kiln", write_png);
    compare(subject, 1080, "libpng", write_with_libpng);
  }
}

}  // namespace kiln::bench
