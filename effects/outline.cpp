// A toon outline, for another material's next_pass. The mesh is drawn again, swollen by a few pixels and with
// only its back faces. The first pass hides all of that but a line around the silhouette.
#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Outline {
  static constexpr SurfaceDefaults defaults{.cull = Cull::front, .smooth = true};

  float width = 2;
  Color color{0, 0, 0};

  void prepare(Object& object) {
    object.visible = width > 0;
    object.vertex_reach = width;
    // A model's texture is kept only if it cuts holes.
    if (object.surface.alpha == Alpha::opaque) object.surface.texture = {};
    if (color.w < 1) object.surface.alpha = Alpha::blend;
    object.reads = texture_reads(object.surface.texture);
  }

  void vertex(Vertex& v) const {
    const kiln::Camera& camera = v.world->camera;
    Vec3 from_camera = v.position - camera.position;
    Float depth = camera.orthographic ? 1 : abs(dot(from_camera, camera.forward));
    Vec3 ray = camera.orthographic ? camera.forward : from_camera / max(depth, 1e-20f);
    // The normal as the camera sees it: slid along the ray until it lies in the image plane.
    Vec3 outwards = normalize(v.normal - ray * dot(v.normal, camera.forward));
    // The step along the ray moves nothing on the screen. It keeps the hull behind a two-sided surface.
    v.position += (outwards + ray) * (depth * (width * v.world->supersample * camera.pixel_size));
  }

  Vec4 operator()(const Fragment& in) const {
    return {color.rgb(), color.w * texture(in.object->surface.texture, in).w};
  }
};

KILN_EFFECT(Outline, "outline", "A line of constant width around a mesh; use it as a next_pass",
            PARAM(width, "In pixels", 0, 256), PARAM(color, "The line's colour"));
