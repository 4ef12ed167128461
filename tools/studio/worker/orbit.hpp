// The page's camera. It stands at an offset from what the scene's camera looks at,
// and so goes on following that.
#pragma once

#include "rasterizer/scene/prepared_scene.hpp"
#include "tools/studio/json.hpp"

namespace kiln::studio {

class Orbit {
 public:
  explicit Orbit(const PreparedScene& scene);

  // {offset, pan, up, fov, height} for a view of the scene.
  // The height is null unless the view is orthographic.
  Json describe(const Scene& scene, const View& view, double time) const;
  // Puts the camera where such a description says.
  void apply(const Json& orbit, SceneCamera& camera) const;

 private:
  Point pivot_;
  Reference parent_;  // In whose space the pivot and the offset are.
};

}  // namespace kiln::studio
