// A billboard that shows the side you look at. Each row of its sheet is a view, and each column a frame.
// All the work is done once for each sprite, so one sprite never shows parts of two views.
#include <kiln/effect.hpp>
using namespace kiln::glsl;
using namespace kiln::glsl::kit;

struct DirectionalSprite {
  static constexpr SurfaceDefaults defaults{
      .alpha = Alpha::cutout, .cull = Cull::none, .filter = Filter::nearest};
  enum class Mirror { none, left, right };

  List<int> order;
  List<SpritePose> poses;
  List<Cue> cues;
  const char* pose = "";
  float fps = 8;
  Billboard billboard = Billboard::upright;
  Mirror mirror = Mirror::none;
  bool moving = false;
  bool from_motion = false;

  struct View {
    int index = 0;
    bool flip = false;
  };
  View view;
  ivec2 cell;

  Complaint check(const Surface& surface) const {
    const Texture& sheet = surface.texture;
    int last_row = order.empty() ? sheet.rows() - 1 : *std::max_element(order.begin(), order.end());
    if (last_row >= sheet.rows())
      return {"'order' names a row that 'cells' does not have; rows count from 0"};
    return check_poses(poses, pose, cues, {sheet.columns(), sheet.rows() - last_row});
  }

  // Which of the views that the sheet draws is seen from `eye`, by a sprite that faces `front`.
  View choose_view(const vec3& front, const vec3& eye, int drawn) const {
    float ahead = eye.x * front.x + eye.z * front.z;
    // Along front × up. Above 0, the sprite faces screen-right.
    float aside = eye.z * front.x - eye.x * front.z;
    if (mirror != Mirror::none && drawn == 1) return {0, mirror == Mirror::left ? aside < 0 : aside >= 0};

    int views = mirror == Mirror::none ? drawn : 2 * (drawn - 1);
    // Half a view makes this round to the nearest.
    // The little more decides an exact diagonal, whatever the rounding.
    float nearest = floor(static_cast<float>(views) * (atan(aside, ahead) / tau + 1e-6f) + 0.5f);
    int k = (kiln::math::clamped_int(nearest, -views, views) + views) % views;
    if (mirror == Mirror::none || k == 0 || 2 * k == views) return {k, false};
    bool faces_left = 2 * k > views;
    return {faces_left ? views - k : k, faces_left == (mirror == Mirror::left)};
  }

  // The column to show, and the row from which the views count.
  ivec2 choose_frame(float time, int columns) const {
    if (!poses.empty()) {
      Cue cue = current_cue(cues, time, {0, pose});
      const SpritePose* chosen = find_pose(poses, *cue.pose ? cue.pose : moving ? "walk" : "idle");
      if (chosen) return {chosen->column_at(time - cue.time, fps), chosen->row};
    }
    return {moving ? looped_frame(time, fps, columns) : 0, 0};
  }

  void prepare(Object& object) {
    const World& world = *object.world;
    Texture& sheet = object.surface.texture;
    vec3 front = object.placement.z;
    if (from_motion && object.velocity.xz() != vec2(0)) {
      front = object.velocity;
      moving = true;
    }

    // Its shadow has the shape of the side that the light sees.
    view = choose_view(front, towards_camera(world.viewer, object.placement.origin),
                       order.empty() ? sheet.rows() : order.size());
    cell = choose_frame(world.time, sheet.columns());
    cell.y += order.empty() ? view.index : order[view.index];
    sheet = sheet.cell(cell.x, cell.y);  // A texture of its own: no filter can reach its neighbours.
    if (view.flip) sheet = flipped(sheet);

    object.placement = face_camera(object.placement, world.camera, billboard);
    object.reads = surface_reads(object);
  }

  Vec4 operator()(const Fragment& in) const {
    WATCH(cell);
    WATCH(view.flip);
    return surface_color(in);
  }
};

KILN_EFFECT(DirectionalSprite, "directional_sprite", "A billboard that shows the side from which it is seen",
            PARAM(order, "The row of each view, from the top; by default 0, 1, 2 and so on", 0, 16384),
            PARAM(fps, "Frames a second", 0, 1000),
            PARAM(moving, "Plays the columns in a loop; otherwise the first is shown"),
            PARAM(billboard, "How the quad turns to the camera", "upright|camera|none"),
            PARAM(mirror, "The facing that the sheet lacks, which is made by flipping the other",
                  "none|left|right"),
            PARAM(from_motion, "While the object travels, it faces that way and is `moving`"),
            PARAM(poses, "Named runs of columns"), PARAM(pose, "The name of the pose to show"),
            PARAM(cues, "Changes of pose over time"));
