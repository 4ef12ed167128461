#pragma once

#include <map>
#include <span>

#include "tools/bench/gl/batches.hpp"
#include "tools/bench/gl/program.hpp"
#include "tools/bench/gl/target.hpp"

namespace kiln::bench {

// Draws kiln's draw lists with OpenGL. It sees all the frames beforehand, to specialise its shaders for them.
class GlRenderer {
 public:
  // Needs a current context. The frames must outlive the renderer.
  explicit GlRenderer(std::span<const DrawList> frames);

  // The image has its bottom row first.
  void render(std::size_t frame, Image& image);

 private:
  void draw(const Batch& batch);

  std::span<const DrawList> frames_;
  Target target_;
  Assets assets_;
  std::map<std::pair<std::uint32_t, std::string>, Program> programs_;  // By material and source text.
  std::vector<std::vector<const Program*>> chosen_;                    // For each batch of each frame.
};

}  // namespace kiln::bench
