// Each renderer runs in a process of its own.
// Two Mesas can then take turns, and each side's memory is its own.
#pragma once

#include <filesystem>
#include <string>

#include "rasterizer/image/image.hpp"
#include "tools/bench/command.hpp"
#include "tools/bench/settings.hpp"
#include "tools/bench/workload.hpp"

namespace kiln::bench {

struct Contender {
  static constexpr const char* llvmpipe = "llvmpipe";

  std::string renderer;  // `llvmpipe`, or one of kiln's instruction sets.
  int threads = 1;
  std::filesystem::path mesa;  // Empty: the system's.
};

std::vector<Contender> llvmpipes(const Settings& settings);

// Starts loading the shot at once. Every member waits for its answer.
class Worker {
 public:
  Worker(const Contender& contender, const Shot& shot);

  // Compiles shaders and allocates working memory, by drawing. Returns the renderer's name.
  std::string warm_up();
  // In seconds, from the clear to finished pixels.
  double draw(int frame);
  // The last frame drawn.
  Image picture();
  // Draws every frame, and writes it with libpng at its defaults while the next ones are drawn.
  void write_frames(const std::filesystem::path& folder);
  double peak_megabytes();

 private:
  std::string ask(const std::string& request);

  PipedProcess process_;
};

// The other end: answers requests from standard input until that is closed.
void serve(const Contender& contender, const Shot& shot);

}  // namespace kiln::bench
