// One thing to draw, as an effect's per-object hook sees and may change it.
#pragma once

#include <cstdint>

#include "rasterizer/core/color.hpp"
#include "rasterizer/core/mesh.hpp"
#include "rasterizer/core/texture.hpp"
#include "rasterizer/core/world.hpp"

namespace kiln {

enum class Alpha : std::uint8_t { opaque, cutout, blend };
enum class Cull : std::uint8_t { back, front, none };
enum class Billboard { upright, camera, none };

// Ways to move the vertices that work with every effect.
struct VertexTricks {
  float snap = 0;          // To a grid of this many pixels.
  float wobble = 0;        // The furthest that each coordinate sways, in world units.
  float wobble_size = 1;   // The length of its waves.
  float wobble_speed = 1;  // Cycles a second.

  explicit operator bool() const { return snap > 0 || wobble > 0; }
};

// The settings that every material has, whatever its effect.
struct Surface {
  Texture texture;
  Color color{1, 1, 1, 1};
  Alpha alpha = Alpha::opaque;
  Cull cull = Cull::back;
  bool flat = false;    // Ignore the mesh's normals.
  bool affine = false;  // Interpolate UVs without perspective correction.
  float cutoff = 0.5f;  // A cutout keeps fragments with at least this alpha.
  bool casts_shadows = true;
  // These two take effect before the per-object hook, so it cannot change them.
  bool smooth = false;  // Use Mesh::smoothed().
  Billboard billboard = Billboard::none;
  bool fins = false;  // Use Mesh::with_fins(). For the per-object hook of an outline to set.
  VertexTricks tricks;
};

// The members of Fragment that an effect reads. The pipeline skips the others, which then read as zero.
enum class Reads : std::uint32_t {
  nothing = 0,
  position = 1 << 0,  // position and depth
  normal = 1 << 1,
  uv = 1 << 2,
  uv2 = 1 << 3,
  color = 1 << 4,
  tangents = 1 << 5,  // tangent and bitangent
  view = 1 << 6,
  frag_coord = 1 << 7,
  varying = 1 << 8,
  barycentric = 1 << 9,
  derivatives = 1 << 10,  // dFdx, dFdy, fwidth, or a texture's choice of mip level
  everything = (1 << 11) - 1,
  texel = 1 << 11,  // Never needed: it has the texture for surface_color(in) fetched ahead, which is faster.
};

constexpr Reads operator|(Reads a, Reads b) { return Reads(std::uint32_t(a) | std::uint32_t(b)); }
constexpr Reads& operator|=(Reads& a, Reads b) { return a = a | b; }
constexpr Reads without(Reads set, Reads unwanted) {
  return Reads(std::uint32_t(set) & ~std::uint32_t(unwanted));
}
constexpr bool has_any(Reads set, Reads wanted) { return (std::uint32_t(set) & std::uint32_t(wanted)) != 0; }

// From an object's own space to the world: where its axes point, scale included, and where its origin is.
struct Placement {
  vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
  vec3 origin;
  Billboard facing = Billboard::none;  // How face_camera() has turned it. For shadows it turns to the light.

  template <class T>
  Vector<T, 3> direction(const Vector<T, 3>& v) const {
    return {dot(v, vec3(x.x, y.x, z.x)), dot(v, vec3(x.y, y.y, z.y)), dot(v, vec3(x.z, y.z, z.z))};
  }
  template <class T>
  Vector<T, 3> point(const Vector<T, 3>& p) const {
    return direction(p) + origin;
  }
};

struct Object {
  const World* world = nullptr;
  const MeshArrays* mesh = nullptr;
  Placement placement;
  vec3 velocity;  // Of the origin, in world units a second.
  Surface surface;
  Reads reads = Reads::everything;
  bool moves_vertices = true;  // Set to false to skip the effect's vertex hook for this object.
  bool visible = true;
  bool smooths_discards = true;  // Set to false if the surface has faded away by where it is discarded.
  // The most that the vertex hook moves a vertex, in pixels of the finished picture. With a bound, an object
  // that is out of view is skipped.
  float vertex_reach = INFINITY;
};

}  // namespace kiln
