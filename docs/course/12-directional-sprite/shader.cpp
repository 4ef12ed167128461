#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Walker {
  static constexpr SurfaceDefaults defaults{.alpha = Alpha::cutout, .filter = Filter::nearest};

  float steps = 8;
  int row = 0;

  void prepare(Object& object) {
    const auto& camera = object.world->camera;
    Texture& sheet = object.surface.texture;

    vec3 front = object.placement.z;
    vec3 eye = camera.position - object.placement.origin;
    float ahead = eye.x * front.x + eye.z * front.z;
    float aside = eye.z * front.x - eye.x * front.z;
    float turns = atan(aside, ahead) / tau;

    row = int(mod(round(turns * sheet.rows()), sheet.rows()));
    int column = 0;
    sheet = sheet.cell(column, row);

    object.placement = kit::face_camera(object.placement, camera, kit::Billboard::upright);
  }

  Vec4 operator()(const Fragment& in) const {
    WATCH(row);
    return surface_color(in);
  }
};

KILN_EFFECT(Walker, "walker", "A sprite that shows the side you look at",
            PARAM(steps, "Frames of the walk each second", 0, 60));
