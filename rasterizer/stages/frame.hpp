// The plain data that the pipeline and the stages share, and the stages' entry points.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "rasterizer/core/effect_code.hpp"
#include "rasterizer/core/isa.hpp"
#include "rasterizer/core/probe.hpp"
#include "rasterizer/core/tone_map.hpp"
#include "rasterizer/image/image.hpp"

namespace kiln {

inline constexpr int tile_size = 64;

// Screen positions are fixed-point, from the top-left corner of the image.
inline constexpr int subpixel_bits = 8;
inline constexpr int subpixels = 1 << subpixel_bits;

// Triangles are clipped only this far from the centre of the image, in subpixels. Within it, every edge
// function stays inside 32 bits across a tile.
inline constexpr float guard_band = 0x1p22f;

// DrawState's to_x, to_y and to_distance before they are rounded to floats.
struct PreciseProjection {
  Vector<double, 4> rows[3];
};

// A draw after its effect's per-object hook.
struct DrawState {
  Object object;
  const EffectCode* code = nullptr;
  const void* uniforms = nullptr;

  // Of object.mesh, which is in world space already if a vertex hook made it.
  Placement to_world;
  Placement normal_to_world;
  // Dotted with (position, 1): the distance along the view axis, and the subpixel offsets from the centre of
  // the image, which a perspective view has yet to divide by that distance.
  vec4 to_x, to_y, to_distance;
  const PreciseProjection* precise = nullptr;  // Null if the mesh was turned or moved in floats.

  float edge_scale = 1;  // Brings the mesh's edges near length 1, and is negative if to_world mirrors.
  float distance = 0;    // Of the mesh's centre, for sorting.
  Alpha pass = Alpha::opaque;
  bool mirrored = false;
  bool partly_outside = false;
};

// What set-up keeps of a triangle that may be seen. Its corners run clockwise on the screen.
//
// Its depth is 1/distance, or −distance in an orthographic view. Both are linear across the screen, nearer is
// greater, and a float holds them to one part in ten million at any distance.
struct alignas(64) Triangle {
  // Flags above the index in vertex[0].
  static constexpr std::int32_t back_facing = 1 << 28;
  static constexpr std::int32_t swapped = 1 << 29;       // Corners 1 and 2, to make it run clockwise.
  static constexpr std::int32_t clipped = 1 << 30;       // The first nine words hold WeightPlanes instead.
  static constexpr std::int32_t true_depth = INT32_MIN;  // vertex[1] holds the depth at the image's corner.
  static constexpr std::int32_t index_bits = back_facing - 1;

  struct Point {
    std::int32_t x, y;
  };
  Point corner[3];
  float depth[3];
  std::int32_t vertex[3];
  float depth_per_x, depth_per_y;
  std::uint32_t draw;
  std::uint32_t primitive;  // Its number in the mesh.
};
static_assert(sizeof(Triangle) == 64);

// Linear functions of a screen offset (x, y, 1).
// Corner 1's weight is first/total, and corner 2's second/total.
template <class T>
struct WeightPlanes {
  Vector<T, 3> first, second, total;
};

// A triangle's id is its index in Frame::triangles. Ids grow in the order of submission.
using TriangleId = std::int32_t;

struct BinEntry {
  const Triangle* shape;  // The triangle, or a piece of it that clipping left.
  TriangleId id;
  std::uint32_t draw;
  float order;
  Alpha pass;
};

// The triangles that may touch one tile. Small opaque ones are many, and gain nothing from sorting.
struct Bin {
  std::vector<TriangleId> small;
  std::vector<BinEntry> to_sort;
};

struct TileMemory {
  virtual ~TileMemory() = default;
};

// What one thread writes to during a frame.
struct alignas(64) Worker {
  std::vector<Bin> bins;
  std::deque<Triangle> pieces;
  std::unique_ptr<TileMemory> tile_memory[2];  // For one sample and for four.
  std::uint64_t binned_triangles = 0;
  std::uint64_t fragments = 0;
};

struct Frame {
  int width = 0, height = 0, samples = 1;
  int tile_columns = 0, tile_rows = 0;
  float near = 0, far = 0;
  Color background;
  ToneMap tone_map = ToneMap::none;
  World world;

  const DrawState* draws = nullptr;
  const TriangleId* first_ids = nullptr;  // Of each draw.
  Triangle* triangles = nullptr;
  std::span<Worker> workers;

  // A frame gives either pixels, or the distance and draw of the nearest surface.
  Rgba8* pixels = nullptr;
  float* distances = nullptr;
  std::int32_t* nearest_draws = nullptr;
  Probe* probe = nullptr;
};

// Where a vertex hook's results go.
struct MovedVertices {
  vec3* positions;
  vec3* normals;
  vec2* uvs;
  vec4* colors;
  vec4* varying;
};

// The stages for one instruction set. Each call may run beside the others of its kind.
struct Stages {
  // Runs the effect's vertex hook on vertices first..last−1. Outputs that are null are skipped.
  void (*move_vertices)(const DrawState& draw, std::uint32_t first, std::uint32_t last,
                        const MovedVertices& out);
  // Projects, culls, clips and bins a draw's triangles first..last−1.
  void (*set_up)(const Frame& frame, Worker& worker, std::uint32_t draw, std::uint32_t first,
                 std::uint32_t last);
  // Draws a tile from every worker's bin for it, and empties those bins.
  void (*draw_tile)(const Frame& frame, Worker& worker, int tile);
};

const Stages* stages_for(Variant variant);

}  // namespace kiln
