// From a scene's camera to each frame's view.
#pragma once

#include "rasterizer/scene/cast.hpp"

namespace kiln {

class CameraRig {
 public:
  // Keeps a view of the scene. An automatic camera is framed here, once for the whole animation and for every
  // side of a turntable, so that it holds still.
  CameraRig(const Scene& scene, const Hierarchy& hierarchy, const MaterialTable& materials, ivec2 image_size);

  // `view` is one of the turntable's. Throws Error for a camera that has no direction.
  View view(const Cast& cast, int view) const;

 private:
  // What framing chose, for whichever of these the scene leaves out.
  struct Framing {
    glm::dvec3 target{0};
    glm::dvec2 orbit{0};
    double distance = 1;
    double height = 2;
  };

  void frame(const Hierarchy& hierarchy, const MaterialTable& materials, ivec2 image_size);
  glm::dvec3 up_at(double time) const;
  glm::dvec3 target_at(const Snapshot& snapshot) const;
  glm::dmat3 orbit_axes(double time, double turn) const;
  View own_view(const Snapshot& snapshot, double turn) const;

  const Scene& scene_;
  const SceneCamera& camera_;
  Framing framing_;
};

}  // namespace kiln
