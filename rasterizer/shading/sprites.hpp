// For effects that draw sprites: billboards, the cells of a sheet, named poses, and silhouettes.
#pragma once

#include <cstring>

#include "rasterizer/core/sprite.hpp"
#include "rasterizer/shading/declare.hpp"
#include "rasterizer/shading/surface.hpp"

namespace kiln::glsl::kit {

using kiln::Billboard;
using kiln::face_camera;
using kiln::looped_frame;
using kiln::towards_camera;

// The same texture, read from right to left.
inline Texture flipped(Texture picture) {
  picture.mapping.offset += picture.mapping.u_axis;
  picture.mapping.u_axis = -picture.mapping.u_axis;
  return picture;
}

// A run of a sheet's columns, such as a walk or a wave.
struct SpritePose {
  const char* name = "";
  int column = 0;
  int frames = 1;
  int row = 0;
  Optional<float> fps;
  bool loop = true;

  int column_at(float time, float usual_fps) const {
    const float rate = fps.value_or(usual_fps);
    if (loop) return column + looped_frame(time, rate, frames);
    return column + math::clamped_int(frames_passed(time, rate), 0, frames - 1);
  }
};
KILN_RECORD(SpritePose,
            PARAM(name, "\"idle\" and \"walk\" are shown, as `moving` says, when no pose is chosen"),
            PARAM(column, "The first frame's column", 0, 16384),
            PARAM(frames, "How many columns it takes", 1, 16384),
            PARAM(row, "Added to the view's row; the views then need an `order`", 0, 16384),
            PARAM(fps, "In place of the material's", 0, 1000), PARAM(loop, "false holds the last frame"));

// A change of pose.
struct Cue {
  float time = 0;
  const char* pose = "";
};
KILN_RECORD(Cue, PARAM(time, "When the pose begins"),
            PARAM(pose, "Its name; \"\" goes back to idling or walking"));

// Null if there is none of that name.
inline const SpritePose* find_pose(const List<SpritePose>& poses, const char* name) {
  for (const SpritePose& pose : poses) {
    if (*name && std::strcmp(pose.name, name) == 0) return &pose;
  }
  return nullptr;
}

// For an effect's check(): every pose that is asked for must exist, and fit in `room` columns and rows.
inline Complaint check_poses(const List<SpritePose>& poses, const char* first, const List<Cue>& cues,
                             const ivec2& room) {
  for (int i = -1; i < cues.size(); ++i) {
    const char* name = i < 0 ? first : cues[i].pose;
    if (*name && !find_pose(poses, name)) return {"'poses' has none named", name};
  }
  for (const SpritePose& pose : poses) {
    if (pose.column + pose.frames > room.x || pose.row >= room.y)
      return {"'cells' is too small for the pose", pose.name};
  }
  return {};
}

// The latest cue that is due, or else `first`.
inline Cue current_cue(const List<Cue>& cues, float time, const Cue& first) {
  const Cue* latest = nullptr;
  for (const Cue& cue : cues) {
    if (cue.time <= time && (!latest || cue.time >= latest->time)) latest = &cue;
  }
  return latest ? *latest : first;
}

// How a flat mesh lies in the world. Each direction has length 1.
struct SpriteAxes {
  vec3 right, up;  // The ways in which u and v grow.
  vec3 front;      // The normal on the camera's side.
};

inline SpriteAxes sprite_axes(const Object& object) {
  const MeshArrays& mesh = *object.mesh;
  vec3 right(1, 0, 0), up(0, 1, 0);
  if (mesh.uvs && mesh.triangle_count > 0) {
    const std::uint32_t a = mesh.indices[0], b = mesh.indices[1], c = mesh.indices[2];
    const vec3 edge1 = mesh.positions[b] - mesh.positions[a], edge2 = mesh.positions[c] - mesh.positions[a];
    const vec2 step1 = mesh.uvs[b] - mesh.uvs[a], step2 = mesh.uvs[c] - mesh.uvs[a];
    const float turn = step1.x * step2.y < step2.x * step1.y ? -1 : 1;
    right = (edge1 * step2.y - edge2 * step1.y) * turn;
    up = (edge2 * step1.x - edge1 * step2.x) * turn;
  }
  right = normalize(object.placement.direction(right));
  up = normalize(object.placement.direction(up));
  const vec3 normal = normalize(cross(right, up));
  const bool seen_from_behind =
      dot(normal, towards_camera(object.world->camera, object.placement.origin)) < 0;
  return {right, up, seen_from_behind ? -normal : normal};
}

// A sprite's alpha, averaged over a square that reaches `blur` texels each way. It is 0 outside the cell.
inline Float blurred_alpha(Texture picture, const Vec2& uv, float blur) {
  // A bilinear tap averages two texels each way, so n × n taps cover a reach of n.
  const int taps = blur > 0 ? math::clamped_int(ceil(blur), 2, 8) : 1;
  if (taps > 1 && picture.filter == Filter::nearest) picture.filter = Filter::linear;
  const vec2 spacing = picture ? 2 * blur / static_cast<float>(taps) / textureSize(picture) : vec2(0);
  const Vec2 corner = mapped(picture, uv) - spacing * (static_cast<float>(taps - 1) / 2);
  Float sum = 0;
  for (int row = 0; row < taps; ++row) {
    for (int column = 0; column < taps; ++column) {
      const Vec2 at = corner + spacing * vec2(ivec2(column, row));
      sum += select(min(at.x, at.y) >= 0 && max(at.x, at.y) <= 1, texture(picture, at).w, 0);
    }
  }
  return sum * (1.0f / static_cast<float>(taps * taps));
}

}  // namespace kiln::glsl::kit
