// What happens to the time and memory of whole commands when one thing about their input grows tenfold.
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/platform/files.hpp"
#include "tools/bench/command.hpp"
#include "tools/bench/generated_inputs.hpp"
#include "tools/bench/measures.hpp"
#include "tools/bench/table.hpp"
#include "tools/bench/timing.hpp"

namespace kiln::bench {
namespace {

namespace fs = std::filesystem;

const fs::path folder = work_dir / "growth";

struct Dimension {
  const char* name;
  int usual;
  Command (*prepare)(int size);  // Writes the input, and returns kiln's arguments.
};

std::string saved(const std::string& name, std::string_view bytes) {
  write_file(folder / name, bytes);
  return folder / name;
}

Command render(const std::string& name, std::string_view bytes) {
  return {"render", saved(name, bytes), "-o", folder / "out/{name}.png"};
}

const std::string torus = "[[objects]]\nshape = 'torus'\n";

Command render_frames(int frames, const char* output) {
  const std::string scene =
      "image.size = [640, 360]\n" + torus + "rotation.keys = [[0, [0, 0, 0]], [99, [9000, 0, 0]]]";
  return {"render", saved("a.toml", scene), "--frames", fmt::format("1..{}", frames), "-o", folder / output};
}

Command check_scenes(int count) {
  for (int i = 0; i < count; ++i)
    saved(fmt::format("scenes/{}.toml", i), "image.size = [320, 180]\n" + torus);
  seconds_to_run({binary_dir / "kiln", "check", folder / "scenes", "--update"});
  return {"check", folder / "scenes"};
}

const Dimension dimensions[] = {
    {"Pixels of the image", 2'000'000,
     [](int pixels) {
       return render("a.toml", fmt::format("image.size = [{0}, {0}]\n{1}", int(std::sqrt(pixels)), torus));
     }},
    {"Texels of a texture", 4'000'000,
     [](int texels) {
       saved("a.png", encode_png(tiled_landscape(texels)));
       return render("a.toml", "materials.m.texture = 'a.png'\n" + torus + "material = 'm'");
     }},
    {"Triangles, glTF", 500'000,
     [](int triangles) {
       const Hills hills(triangles);
       saved("a.bin", hills.gltf_buffer());
       return render("a.gltf", hills.gltf("a.bin", 1));
     }},
    {"Triangles, OBJ", 500'000, [](int triangles) { return render("a.obj", Hills(triangles).obj()); }},
    {"Triangles, PLY", 500'000, [](int triangles) { return render("a.ply", Hills(triangles).ply(true)); }},
    {"Triangles, STL", 500'000, [](int triangles) { return render("a.stl", Hills(triangles).stl()); }},
    {"Points, PLY", 500'000, [](int points) { return render("a.ply", Hills(2 * points).ply(false)); }},
    {"Nodes, glTF", 10'000,
     [](int nodes) {
       const Hills hills(8);
       saved("a.bin", hills.gltf_buffer());
       return render("a.gltf", hills.gltf("a.bin", nodes));
     }},
    {"Moving objects, each with a material", 2000,
     [](int count) { return render("a.toml", moving_objects(count)); }},
    {"Copies in a crowd", 100'000,
     [](int count) {
       return render("a.toml",
                     fmt::format("[[objects]]\nshape = 'cube'\ncrowd = {{ count = {}, area = 900 }}", count));
     }},
    {"Crossing blended layers", 6, [](int count) { return render("a.toml", crossing_panes(count)); }},
    {"Spot lights with shadows", 4, [](int count) { return render("a.toml", ring_of_spots(count)); }},
    {"Frames, as PNG files", 120, [](int frames) { return render_frames(frames, "out/#.png"); }},
    {"Frames, as one APNG", 120, [](int frames) { return render_frames(frames, "out/a.apng"); }},
    {"Pixels for `kiln diff --min-ssim`", 2'000'000,
     [](int pixels) {
       Image image = tiled_landscape(pixels);
       const std::string before = saved("a.png", encode_png(image));
       for (Rgba8& pixel : image.pixels) pixel.b ^= 1;
       return Command{"diff", before, saved("b.png", encode_png(image)), "--min-ssim", "0.5"};
     }},
    {"Scenes for `kiln check`", 50, check_scenes},
};

struct Cost {
  double seconds, megabytes;
};

Cost cost_of(const Dimension& dimension, int size) {
  fs::remove_all(folder);
  const Command command =
      Command{"time", "--format", "%M", "--output", folder / "peak", binary_dir / "kiln"} +
      dimension.prepare(size);
  const double seconds = medians_in_turns({[&](int) { return seconds_to_run(command); }}, 3).front();
  return {seconds, std::stod(read_file(folder / "peak")) * 1024 / 1e6};
}

}  // namespace

void measure_growth(const Settings&) {
  print_header("Ten times the usual size, whole process",
               {"What grows", "Usual size", "Time", "At 10×", "Ratio", "Peak memory", "At 10×", "Ratio"});
  for (const Dimension& dimension : dimensions) {
    const Cost usual = cost_of(dimension, dimension.usual), large = cost_of(dimension, 10 * dimension.usual);
    const auto as_mb = [](const Cost& cost) { return fmt::format("{:.0f} MB", cost.megabytes); };
    print_row({dimension.name, std::to_string(dimension.usual), as_ms(usual.seconds), as_ms(large.seconds),
               as_ratio(large.seconds / usual.seconds), as_mb(usual), as_mb(large),
               as_ratio(large.megabytes / usual.megabytes)});
  }
  fs::remove_all(folder);
}

}  // namespace kiln::bench
