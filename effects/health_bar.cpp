// A gauge on a quad that faces the camera. Parent it to a sprite, and animate `value`.
#include <kiln/effect.hpp>
using namespace kiln::glsl;
using namespace kiln::glsl::kit;

struct HealthBar {
  static constexpr SurfaceDefaults defaults{.cull = Cull::none, .casts_shadows = false};

  float value = 1;
  Color full_color{0.1f, 0.7f, 0.1f};
  Color low_color{0.8f, 0.04f, 0.02f};
  Color empty_color{0.05f, 0.04f, 0.05f};
  Color border_color{0, 0, 0};
  float border = 0.15f;
  Billboard billboard = Billboard::camera;

  vec2 inside;  // Half the size of what the border surrounds, in UVs.
  vec4 fill;

  void prepare(Object& object) {
    kiln::Placement& place = object.placement;
    inside = 0.5f - border * vec2(length(place.y) / length(place.x), 1);
    fill = low_color + (full_color - low_color) * value;
    place = face_camera(place, object.world->camera, billboard);
    // It fills from the left even under a mirrored parent.
    if (billboard != Billboard::none && dot(place.x, object.world->camera.right) < 0) place.x = -place.x;
    object.reads = Reads::uv;
  }

  Vec4 operator()(const Fragment& in) const {
    Vec2 point = in.uv - 0.5f;
    Mask filled = point.x < inside.x * (2 * value - 1);
    WATCH(filled);
    return select(all(lessThan(abs(point), inside)), select(filled, Vec4(fill), Vec4(empty_color)),
                  Vec4(border_color));
  }
};

KILN_EFFECT(HealthBar, "health_bar", "A gauge on a quad that faces the camera",
            PARAM(value, "How full it is", 0, 1), PARAM(full_color, "The bar's colour when it is full"),
            PARAM(low_color, "The colour that it nears as it empties"),
            PARAM(empty_color, "The colour of the part that is lost"),
            PARAM(border_color, "The colour of the frame"),
            PARAM(border, "The frame's width, as a share of the bar's height", 0, 0.5f),
            PARAM(billboard, "How the quad turns to the camera", "upright|camera|none"));
