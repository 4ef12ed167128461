#include "tools/bench/workload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "effects/builtin.hpp"
#include "rasterizer/compiler/shader_file.hpp"
#include "rasterizer/formats/load.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/platform/this_program.hpp"
#include "tools/bench/settings.hpp"
#include "tools/bench/textures.hpp"

namespace kiln::bench {
namespace {

namespace fs = std::filesystem;

std::vector<Workload> numbered_workloads() {
  const fs::path scenes = source_dir / "scenes";
  const fs::path model = test_data("gltf/Avocado/glTF/Avocado.gltf");
  const std::string orbit = "camera.orbit={keys=[[0,[-50,10]],[3,[50,25]]]}";
  // For cameras that stand still.
  const std::string sway = "camera.up={keys=[[0,[-0.03,1,0]],[3,[0.03,1,0]]]}";
  return {
      {"1", "Showcase: ripple", scenes / "ripple.toml", 1920, 1080, {sway}},
      {"2", "Showcase: reveal", scenes / "reveal.toml"},
      {"3", "Showcase: gradient_lambert", scenes / "gradient_lambert.toml", 1920, 1080, {sway}},
      {"4", "Showcase: paper_light", scenes / "paper_light.toml"},
      {"5", "Showcase: directional_sprite", scenes / "directional_sprite.toml"},
      {"6", "Full-screen ripple", work_dir / "full_screen_ripple.toml"},
      {"7", "50,000 triangles", work_dir / "torus.toml"},
      {"8", "1,000,000 triangles", work_dir / "torus.toml", 1920, 1080, {"objects.torus.segments=1000"}},
      {"9", "Textured interior", work_dir / "interior.toml"},
      {"10", "10,000 cutout sprites", work_dir / "sprites.toml"},
      {"11", "8 blended layers", work_dir / "layers.toml"},
      {"12s", "Model at 256×256", model, 256, 256, {orbit}},
      {"12l", "Model at 3840×2160", model, 3840, 2160, {orbit}},
  };
}

std::vector<std::string> overrides_of(const Shot& shot) {
  return shot.workload.overrides +
         Command{fmt::format("image.size=[{},{}]", shot.workload.width, shot.workload.height),
                 fmt::format("image.samples={}", shot.samples)};
}

PreparedScene load(const Shot& shot) {
  EffectSet effects = builtin_effect_set();
  if (shot.workload.id == shader_workload) ShaderFile(work_dir / "ray_marcher.cpp").add_to(effects.library);
  return {load_scene(shot.workload.input, effects, {.overrides = overrides_of(shot)}).scene, effects};
}

}  // namespace

std::vector<Workload> find_workloads(const std::vector<std::string>& ids) {
  std::vector<Workload> all = numbered_workloads();
  std::vector<Workload> found = ids.empty() ? all : std::vector<Workload>();
  all.push_back({shader_workload, "Ray marcher", work_dir / "ray_marcher.toml"});
  for (const std::string& id : ids) {
    const auto match = std::find_if(all.begin(), all.end(), [&](const Workload& w) { return w.id == id; });
    if (match == all.end() && !fs::exists(id))
      throw Error(fmt::format("'{}' is neither a workload nor a file", id));
    found.push_back(match != all.end() ? *match : Workload{id, "", id});
  }
  std::erase_if(found, [](const Workload& workload) {
    const bool is_missing = !fs::exists(workload.input);
    if (is_missing)
      fmt::print(stderr, "Skipping workload {}: there is no {}\n", workload.id, workload.input.string());
    return is_missing;
  });
  return found;
}

fs::path test_data(const fs::path& name) {
  const char* folder = std::getenv("KILN_TEST_DATA");
  return (folder ? folder : "$KILN_TEST_DATA") / name;
}

void prepare_work_dir() {
  fs::create_directories(work_dir);
  fs::copy(source_dir / "tools/bench/workloads", work_dir,
           fs::copy_options::overwrite_existing | fs::copy_options::recursive);
  const auto paint_once = [](const char* name, Image (*paint)()) {
    const fs::path path = work_dir / name;
    const bool is_fresh = fs::exists(path) && fs::last_write_time(path) > fs::last_write_time(program_path());
    if (!is_fresh) write_png(path, paint());
  };
  paint_once("landscape.png", paint_landscape);
  paint_once("bricks.png", paint_bricks);
  paint_once("mist.png", paint_mist);
  paint_once("walkers.png", paint_walkers);
}

Command Shot::render_command(int threads) const {
  Command command{binary_dir / "kiln", "render", workload.input, "--threads", std::to_string(threads)};
  for (const std::string& setting : overrides_of(*this)) command = command + Command{"--set", setting};
  return command + Command{"--frames", fmt::format("0..{}", frames - 1), "--fps", fmt::format("{}", fps())};
}

LoadedShot::LoadedShot(const Shot& shot) : scene(load(shot)) {
  for (int frame = 0; frame < shot.frames; ++frame)
    frames.push_back(scene.draw_list({.time = frame / shot.fps()}));
}

}  // namespace kiln::bench
