#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "rasterizer/scene/prepared_scene.hpp"
#include "tools/bench/command.hpp"

namespace kiln::bench {

struct Workload {
  std::string id;
  std::string title;
  std::filesystem::path input;
  int width = 1920, height = 1080;
  std::vector<std::string> overrides;  // As for `kiln render --set`.
};

// The id of the one workload that has no number: a user's shader, compiled and loaded as by --shader.
inline const std::string shader_workload = "shader";

// Those with the given ids, or all the numbered ones. Any whose input is missing is reported and left out.
std::vector<Workload> find_workloads(const std::vector<std::string>& ids);

// A file under KILN_TEST_DATA.
std::filesystem::path test_data(const std::filesystem::path& name);

// Copies workloads/ to the work folder, and paints their textures there.
void prepare_work_dir();

// A run of frames. However many there are, they are spread evenly over the same stretch of time.
struct Shot {
  static constexpr int seconds = 3;

  Workload workload;
  int samples = 4;
  int frames = 1;

  double fps() const { return static_cast<double>(frames) / seconds; }
  // The command that draws these frames, but for its output.
  Command render_command(int threads) const;
};

// Both renderers are given the very same draw lists.
struct LoadedShot {
  explicit LoadedShot(const Shot& shot);

  PreparedScene scene;
  std::vector<DrawList> frames;
};

}  // namespace kiln::bench
