// Where a crowd's copies are.
// Each is a pure function of the seed, its number and the time, so nothing is stored.
#pragma once

#include "rasterizer/scene/scene.hpp"

namespace kiln {

struct Copy {
  glm::dmat4 to_crowd;
  glm::dmat4 rate;        // How fast that matrix changes, per second.
  std::uint32_t variant;  // An index into Crowd::materials, or 0.
};

class CrowdLayout {
 public:
  explicit CrowdLayout(const Crowd& crowd);

  Copy copy(std::uint32_t index, double time) const;
  // How far from the centre a copy's origin can get, along X and along Z.
  glm::dvec2 reach() const;

 private:
  const Crowd& crowd_;
  std::uint32_t columns_, rows_;  // Of the grid layout.
};

}  // namespace kiln
