#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/bench/gl/assets.hpp"
#include "tools/bench/gl/declarations.hpp"

namespace kiln::bench {

// A shader for one material. Every number that is the same in all frames is compiled into it as a constant.
class Program {
 public:
  // `switches` holds #define lines, and `frames` the material's declarations in each frame. The program suits
  // the frames whose declarations have the same text as `first`.
  Program(const std::string& effect, const std::string& switches, const Declarations& first,
          std::span<const Declarations> frames, Assets& assets);

  void use(std::size_t frame, const glm::mat4& world_to_clip) const;

 private:
  GLuint program_ = 0;
  GLint world_to_clip_location_ = -1;
  std::vector<GLuint> textures_;
  std::vector<GLint> animated_locations_;
  std::vector<std::vector<float>> animated_;  // For each location, its value in each frame.
};

}  // namespace kiln::bench
