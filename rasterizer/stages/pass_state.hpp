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
#include "rasterizer/stages/triangle.hpp"

namespace kiln {

inline constexpr int tile_size = 64;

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

  const std::uint8_t* seams = nullptr;  // Mesh::seams(), if a pixel's centre can lie outside its triangle.

  float edge_scale = 1;         // Brings the mesh's edges near length 1, and is negative if to_world mirrors.
  float distance = 0;           // Of the mesh's centre, for sorting.
  Alpha alpha = Alpha::opaque;  // An opaque surface whose effect may discard is drawn as a cutout.
  bool is_backdrop = false;
  bool is_one_sided = false;  // Its material hides its back, even if a shadow map does not.
  bool mirrored = false;
  bool partly_outside = false;
};

struct BinEntry {
  const Shape2D* piece;  // Null if the triangle's own shape serves.
  TriangleId id;
  std::uint32_t draw;
  float order, order_in_draw;
  Alpha alpha;
};

// The triangles that may touch one tile. Small opaque ones are many, and gain nothing from sorting.
struct Bin {
  std::vector<TriangleId> small;
  std::vector<BinEntry> to_sort;
};

// A blended surface at a pixel's centre, for Target::layers.
struct BlendedFragment {
  int pixel;  // In its tile, row by row.
  float distance, alpha;
  std::uint32_t draw;
  bool is_front;
};

struct TileMemory {
  virtual ~TileMemory() = default;
};

// What one thread writes to during a pass.
struct alignas(64) Worker {
  std::vector<Bin> bins;
  std::deque<Shape2D> pieces;
  std::vector<BlendedFragment> blended;  // Of the tile that was just drawn.
  std::unique_ptr<TileMemory> tile_memory;
  std::uint64_t binned_triangles = 0;
  std::uint64_t fragments = 0;
};

// The images that a pass writes. Those that are not wanted are null.
struct TargetMemory {
  Rgba8* color = nullptr;
  Rgba<float>* light = nullptr;
  float* depth = nullptr;
  vec3* normal = nullptr;
  std::int32_t* id = nullptr;
  bool layers = false;  // They go to Worker::blended.

  bool wants_colors() const { return color || light; }
  bool wants_surfaces() const { return depth || normal || id || layers; }
};

struct PassState {
  int width = 0, height = 0, samples = 1;
  int tile_columns = 0, tile_rows = 0;
  bool orthographic = false;
  float near = 0, far = 0;
  Color background;
  float exposure = 1;
  ToneMap tone_map = ToneMap::none;
  World world;         // From the view of this pass.
  World effect_world;  // As effects see it, which differs in a shadow map.
  bool has_shadows = false;

  const DrawState* draws = nullptr;
  const TriangleId* first_ids = nullptr;  // Of each draw.
  Triangle* triangles = nullptr;
  std::span<Worker> workers;

  TargetMemory targets;
  Probe* probe = nullptr;

  Shape2D shape_of(const BinEntry& entry) const {
    return entry.piece ? *entry.piece : triangles[entry.id].shape();
  }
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
  void (*set_up)(const PassState& pass, Worker& worker, std::uint32_t draw, std::uint32_t first,
                 std::uint32_t last);
  // Draws a tile from every worker's bin for it, and empties those bins.
  void (*draw_tile)(const PassState& pass, Worker& worker, int tile);
};

const Stages* stages_for(Variant variant);

}  // namespace kiln
