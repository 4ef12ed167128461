#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "rasterizer/core/vector.hpp"

namespace kiln {

// Indexed triangles, counter-clockwise at the front. Each attribute is empty or as long as `positions`.
struct MeshData {
  std::vector<vec3> positions;
  std::vector<vec3> normals;  // Without them every triangle is flat.
  std::vector<vec2> uvs;      // (0,0) is the bottom-left of a texture.
  std::vector<vec2> uvs2;
  std::vector<vec4> colors;    // Linear.
  std::vector<vec4> tangents;  // xyz points along +u; w·cross(normal, xyz) points along +v.
  std::vector<std::uint32_t> indices;
};

struct Box {
  vec3 low, high;
};

// A mesh's arrays as the stages read them:
// null where absent, and padded so that a wide load at the end is safe.
struct MeshArrays {
  // Triangles are culled in runs of this many, by the box around each run.
  static constexpr std::uint32_t cluster_size = 256;

  const vec3* positions = nullptr;
  const vec3* normals = nullptr;
  const vec2* uvs = nullptr;
  const vec2* uvs2 = nullptr;
  const vec4* colors = nullptr;
  const vec4* tangents = nullptr;
  const vec4* varying = nullptr;  // Only a vertex hook makes these.
  const std::uint32_t* indices = nullptr;
  const Box* clusters = nullptr;
  Box bounds;  // As Mesh::bounds(), before any vertex hook.
  std::uint32_t vertex_count = 0;
  std::uint32_t triangle_count = 0;
  bool translucent = false;  // A vertex colour has an alpha other than 1.
};

// In Mesh::with_fins(), a fin has three spokes at each end of its edge: along the edge, slanted, and across
// it. Their normal is that of the face in which the edge runs from start to end.
//
// Their colour is no colour. Its xyz is the normal of the face on the edge's other side or, at a rim, the way
// out of the surface. Its w is one of these numbers plus the spoke's, 0 to 2, and is negative at the start.
// The mesh's own vertices are white.
inline constexpr float first_crease_spoke = 2, first_rim_spoke = 5;

// A checked mesh that no longer changes.
class Mesh {
 public:
  // Throws Error for an index out of range, a position that is not finite, or attributes of unequal length.
  explicit Mesh(MeshData data);
  ~Mesh();
  Mesh(const Mesh&) = delete;
  Mesh& operator=(const Mesh&) = delete;

  const MeshArrays& arrays() const { return arrays_; }
  // The same with one normal at each position, so that no edge is sharp. The first call works them out.
  const MeshArrays& smoothed() const;
  // smoothed(), with what an outline needs at sharp edges: see mesh_fins.hpp. The first call makes it.
  const MeshArrays& with_fins() const;
  // For each triangle, the flags of mesh_seams.hpp. Null without UVs. The first call works them out.
  const std::uint8_t* seams() const;
  // Around the vertices that triangles use.
  const Box& bounds() const { return arrays_.bounds; }

 private:
  MeshData padded_;
  std::vector<Box> clusters_;
  MeshArrays arrays_;
  struct Derived;
  std::unique_ptr<Derived> derived_;
};

}  // namespace kiln
