// What the pipeline hands to an effect.
#pragma once

#include "rasterizer/core/object.hpp"
#include "rasterizer/core/watched.hpp"
#include "rasterizer/shading/stopped.hpp"

namespace kiln::glsl {

using kiln::Alpha;
using kiln::Cull;
using kiln::Light;
using kiln::LightType;
using kiln::Object;
using kiln::Reads;
using kiln::World;

// Textures that were read at a fragment's UVs before its effect ran. texture(picture, in) looks here first.
struct FetchedAhead {
  static constexpr int capacity = 5;
  Vec4 texels[capacity];
  const Texture* pictures[capacity] = {};
  int count = 0;
};

// The piece of one triangle under one pixel. Positions and directions are in world space.
struct Fragment {
  Vec3 position;
  Vec3 normal;     // Of length 1, on the side that the camera sees.
  Vec3 tangent;    // The direction in which u grows, of length 1.
  Vec3 bitangent;  // The direction in which v grows, of length 1.
  Vec3 view;       // Towards the camera, of length 1.
  Vec2 uv;
  Vec2 uv2;
  Vec4 color;        // The material's colour times the vertex colour.
  Vec4 varying;      // What the effect's vertex hook left there.
  Vec3 barycentric;  // The weights of the triangle's three corners.
  Vec2 frag_coord;   // In pixels from the bottom-left corner, with centres at .5.
  Float depth;       // The distance from the camera along its axis.
  Vec2 uv_shift;     // What the effect's shift_uv hook added to `uv`.
  // For shadow(), and only where there are shadows: the triangle's own normal, and the step from `position`
  // up to the curved surface that the mesh's normals suggest.
  Vec3 face_normal, bulge;
  Mask front_facing;
  Mask discarded;

  float time = 0;
  vec2 resolution;
  const Object* object = nullptr;
  const World* world = nullptr;
  FetchedAhead fetched;

  // Leaves no trace where the condition holds. To call it, take the fragment as `Fragment&` without `const`.
  void discard(const Mask& condition = true) { discarded = discarded || detail::still_running(condition); }
};

// A corner of the mesh, in world space. A vertex hook may change the first five members.
struct Vertex {
  Vec3 position;
  Vec3 normal;  // Of length 1, or zero if the mesh has no normals.
  Vec2 uv;
  Vec4 color;
  Vec4 varying;
  Vec3 local_position;  // In the object's own space.

  float time = 0;
  const Object* object = nullptr;
  const World* world = nullptr;
};

}  // namespace kiln::glsl

namespace kiln {

// Blocks of fragments of one object. The pipeline calls an effect once for each batch.
struct FragmentBatch {
  static constexpr int capacity = 8;
  glsl::Fragment fragments[capacity];
  glsl::Vec4 colors[capacity];
  int count = 0;
  WatchSink watch_sink;
};

}  // namespace kiln
