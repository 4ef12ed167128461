// A toon outline, for another material's next_pass. The mesh is drawn again, swollen by a few pixels and with
// only its back faces. The first pass hides all of that but a line around the silhouette.
// At sharp edges, where swelling falls short, fins make up the width.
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
    // Fins overlap the swollen mesh, which would show through a translucent line.
    // They would also frame the whole quad of a cutout whose texture is not known here.
    const bool has_unknown_holes = object.surface.alpha == Alpha::cutout && !object.surface.texture;
    object.surface.fins = object.surface.smooth && color.w >= 1 && !has_unknown_holes;
    object.reads = texture_reads(object.surface.texture);
  }

  // A direction as the camera sees it: slid along the ray until it lies in the image plane.
  static Vec3 on_screen(const Vec3& direction, const Vec3& ray, const vec3& forward) {
    return normalize(direction - ray * dot(direction, forward));
  }

  // Where a fin's vertex goes, in widths: across the screen, and in w along the ray.
  // Only an edge between a face that is seen and one that is not gets a line.
  static Vec4 spread_fin(const Vertex& v, const Vec3& ray, const vec3& forward) {
    const kiln::Placement& place = v.object->placement;
    const kiln::Placement turn{cross(place.y, place.z), cross(place.z, place.x), cross(place.x, place.y)};
    float handedness = dot(place.x, turn.x) < 0 ? -1 : 1;
    Vec3 beyond = normalize(turn.direction(v.color.xyz())) * handedness;
    Float away = dot(v.normal, ray), beyond_away = dot(beyond, ray);
    Mask is_seen = away < -1e-4f, is_rim = abs(v.color.w) >= kiln::first_rim_spoke;

    // The mix of the two normals that is square to the ray.
    Vec3 square = (beyond * away - v.normal * beyond_away) * select(is_seen, -1, 1);
    Vec3 across = normalize(square - forward * dot(square, forward));
    Vec3 along = on_screen(cross(v.normal, beyond), ray, forward) * (handedness * sign(v.color.w));

    // The fin must show its back, so beside a face that is seen the spokes change places.
    Float spoke = abs(v.color.w) - select(is_rim, kiln::first_rim_spoke, kiln::first_crease_spoke);
    spoke = select(is_seen, 2 - spoke, spoke);
    Vec2 tip(1.02f, select(is_rim, -0.05f, 0));  // No swollen face lies behind a rim to fill a crack.
    Vec2 reach = select(spoke == 0, tip, select(spoke == 1, Vec2(0.8f, 0.63f), Vec2(0.25f, 1)));

    // A rim may be a seam, or be sunk into another part, so its fin stays well behind the plane of its face.
    Float slope = select(is_rim, clamp(length(cross(v.normal, ray)) / max(abs(away), 1e-4f), 4, 8), 0);
    Vec4 move(along * reach.x + across * reach.y, 1 + slope);
    return select(is_rim || is_seen != (beyond_away < -1e-4f), move, 0);
  }

  void vertex(Vertex& v) const {
    const kiln::Camera& camera = v.world->camera;
    Vec3 from_camera = v.position - camera.position;
    Float depth = camera.orthographic ? 1 : abs(dot(from_camera, camera.forward));
    Vec3 ray = camera.orthographic ? camera.forward : from_camera / max(depth, 1e-20f);
    // The step along the ray moves nothing on the screen. It keeps the hull behind a two-sided surface.
    Vec4 move(on_screen(v.normal, ray, camera.forward), 1);
    if (v.object->surface.fins && v.object->mesh->colors) {
      move = select(abs(v.color.w) >= kiln::first_crease_spoke, spread_fin(v, ray, camera.forward), move);
      v.color = Vec4(1);
    }
    float step = width * v.world->supersample * camera.pixel_size;
    Float widening = camera.orthographic ? 1 : 1 + move.w * step;  // Further back, a pixel is larger.
    v.position += (move.xyz() * widening + ray * move.w) * (depth * step);
  }

  Vec4 operator()(const Fragment& in) const {
    return {color.rgb(), color.w * texture(in.object->surface.texture, in).w};
  }
};

KILN_EFFECT(Outline, "outline", "A line of constant width around a mesh; use it as a next_pass",
            PARAM(width, "In pixels", 0, 256), PARAM(color, "The line's colour"));
