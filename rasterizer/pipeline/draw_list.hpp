// Everything that one pass shows. The pixels are a pure function of it.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "rasterizer/core/affine.hpp"
#include "rasterizer/core/object.hpp"
#include "rasterizer/core/tone_map.hpp"
#include "rasterizer/pipeline/effect.hpp"

namespace kiln {

struct View {
  glm::dmat4 camera_to_world{1};  // Without scale. The camera looks along its −Z, with +Y up.
  bool orthographic = false;
  double fov = 45;    // Vertical, in degrees.
  double height = 2;  // Of an orthographic view, in world units.
  // Depth precision does not depend on these, so by default everything in front of the camera is drawn.
  double near = 0;
  double far = std::numeric_limits<double>::infinity();

  // How much of the world the image shows from bottom to top, at this distance along the view axis.
  double height_at(double distance) const {
    return orthographic ? height : 2 * distance * affine::half_angle_slope(fov);
  }
};

// An effect with values for its parameters.
struct DrawMaterial {
  const Effect* effect = nullptr;
  const void* uniforms = nullptr;  // Laid out as effect->info().uniforms says. Null: the defaults.
  Surface surface;
  bool has_had_prepasses = false;  // See Renderer::with_prepasses().
};

struct Draw {
  const Mesh* mesh = nullptr;
  glm::dmat4 to_world{1};
  vec3 velocity;
  std::uint32_t material = 0;  // An index into DrawList::materials.
  std::uint32_t object = 0;    // Which scene object this belongs to, for inspection. The pipeline ignores it.
  bool is_backdrop = false;    // It stands for the sky, and so casts no shadow and has no depth or id.
};

// The picture that a shadow map is drawn for.
struct ShadowedPicture {
  View view;
  int width = 0, height = 0;
};

struct DrawList {
  int width = 1280;
  int height = 720;
  int samples = 4;               // 1 or 4.
  int supersample = 1;           // See enlarge().
  Color background{0, 0, 0, 1};  // Neither of the next two changes it.
  float exposure = 1;            // Multiplies the light, once all of it is blended.
  ToneMap tone_map = ToneMap::none;
  float time = 0;
  View view;
  // Set where `view` is a light's. Effects still see the picture's camera, so that what casts a shadow has
  // the shape that is seen. Billboards turn to the light, and back faces are drawn too.
  std::optional<ShadowedPicture> shadows_for;
  std::vector<Light> lights;
  std::vector<DrawMaterial> materials;
  std::vector<Draw> draws;  // Of two surfaces at the same depth, the later one is seen.

  // Meshes, textures and uniforms that were made for this list alone.
  std::vector<std::shared_ptr<const void>> owned;

  // For a picture that will be shrunk again by this factor. Sizes given in pixels grow with it.
  void enlarge(int factor) {
    width *= factor;
    height *= factor;
    supersample *= factor;
  }
};

}  // namespace kiln
