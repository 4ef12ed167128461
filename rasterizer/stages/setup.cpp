// From a mesh to binned triangles, one triangle in each lane.
//
// Each corner is projected where it is used. That repeats a little arithmetic, but it saves writing every
// vertex out and reading it back, and the same vertex always lands on the same subpixel.
#include "rasterizer/stages/bin.hpp"
#include "rasterizer/stages/clip.hpp"
#include "rasterizer/stages/samples.hpp"
#include "rasterizer/stages/true_depth.hpp"

namespace kiln::stages {
namespace {

Vec3 project(const DrawState& draw, const Vec3& p) {
  const auto row = [&](const vec4& r) { return fma(p.x, r.x, fma(p.y, r.y, fma(p.z, r.z, r.w))); };
  return {row(draw.to_x), row(draw.to_y), row(draw.to_distance)};
}

Float divisor(const Frame& frame, const Vec3& projected) {
  return frame.world.camera.orthographic ? Float(1) : projected.z;
}

Mask needs_no_clipping(const Frame& frame, const Vec3& projected) {
  const Float limit = guard_band * divisor(frame, projected);
  return abs(projected.x) <= limit && abs(projected.y) <= limit && projected.z >= frame.near &&
         projected.z <= frame.far;
}

// A bit for each side of the view that the point is beyond. The sides are a pixel wide of the image.
Int sides_beyond(const Frame& frame, const Vec3& projected) {
  const Float w = divisor(frame, projected) * (subpixels / 2);
  const Float half_width = w * (frame.width + 2), half_height = w * (frame.height + 2);
  const auto bit = [](const Mask& beyond, int number) { return select(beyond, Int(1 << number), 0); };
  return bit(projected.x < -half_width, 0) | bit(projected.x > half_width, 1) |
         bit(projected.y < -half_height, 2) | bit(projected.y > half_height, 3) |
         bit(projected.z < frame.near, 4) | bit(projected.z > frame.far, 5);
}

bool is_outside(const Frame& frame, const DrawState& draw, const Box& box) {
  const Int lane = simd::load(simd::lane_numbers);
  const BVec3 high((lane & 1) == 0, (lane & 2) == 0, (lane & 4) == 0);
  const LaneArray sides(sides_beyond(frame, project(draw, select(high, box.high, box.low))));
  int shared = sides[0];
  for (int corner = 1; corner < 8; ++corner) shared &= sides[corner];
  return shared != 0;
}

struct ScreenCorner {
  Int x, y;
  Float depth;
  Int vertex;
};

ScreenCorner to_screen(const Frame& frame, const Vec3& projected, const Int& vertex) {
  const bool orthographic = frame.world.camera.orthographic;
  const Float scale = orthographic ? Float(1) : 1 / projected.z;
  const auto snap = [&](const Float& offset, int pixels) {
    return simd::round_small(clamp(offset * scale, -guard_band, guard_band)) + pixels * (subpixels / 2);
  };
  return {snap(projected.x, frame.width), snap(projected.y, frame.height),
          orthographic ? -projected.z : scale, vertex};
}

ScreenCorner choose(const Mask& first, const ScreenCorner& a, const ScreenCorner& b) {
  return {select(first, a.x, b.x), select(first, a.y, b.y), select(first, a.depth, b.depth),
          select(first, a.vertex, b.vertex)};
}

// Whether a triangle that runs this way on the screen shows its back, and whether it is drawn.
template <class Bool>
Bool shows_back(const DrawState& draw, const Bool& clockwise) {
  return clockwise != Bool(draw.mirrored);
}
template <class Bool>
Bool survives_culling(const DrawState& draw, const Bool& clockwise) {
  const Cull cull = draw.object.surface.cull;
  return cull == Cull::none ? Bool(true) : shows_back(draw, clockwise) == Bool(cull == Cull::front);
}

// Calls keep(lane, write, box) for each candidate that faces the right way and may cover a sample.
// write(triangle) fills in its record.
template <class Keep>
void for_each_visible(const Frame& frame, std::uint32_t draw_index, const ScreenCorner (&corners)[3],
                      const Int& primitive, const Mask& candidates, Keep keep) {
  const DrawState& draw = frame.draws[draw_index];
  const ScreenCorner &a = corners[0], &given_b = corners[1], &given_c = corners[2];
  const Float area = difference_of_products(Float(given_b.x - a.x), Float(given_c.y - a.y),
                                            Float(given_c.x - a.x), Float(given_b.y - a.y));
  const Mask clockwise = area > 0;
  const PixelSpan<Int> columns = pixels_between(a.x, given_b.x, given_c.x, frame.samples);
  const PixelSpan<Int> rows = pixels_between(a.y, given_b.y, given_c.y, frame.samples);
  const Int left = max(columns.first, 0), right = min(columns.last, frame.width - 1);
  const Int top = max(rows.first, 0), bottom = min(rows.last, frame.height - 1);
  const unsigned visible = simd::lane_bits(candidates && area != 0 && survives_culling(draw, clockwise) &&
                                           left <= right && top <= bottom);
  if (visible == 0) return;

  const ScreenCorner b = choose(clockwise, given_b, given_c), c = choose(clockwise, given_c, given_b);
  const Float per_area = 1 / abs(area), rise_b = b.depth - a.depth, rise_c = c.depth - a.depth;
  const Float depth_per_x =
      difference_of_products(rise_b, Float(c.y - a.y), rise_c, Float(b.y - a.y)) * per_area;
  const Float depth_per_y =
      difference_of_products(rise_c, Float(b.x - a.x), rise_b, Float(c.x - a.x)) * per_area;
  const Int flags = select(shows_back(draw, clockwise), Int(Triangle::back_facing), 0) |
                    select(clockwise, Int(0), Triangle::swapped);

  using simd::bits, simd::LaneRecords;
  const LaneRecords quarters[] = {{a.x, a.y, b.x, b.y},
                                  {c.x, c.y, bits(a.depth), bits(b.depth)},
                                  {bits(c.depth), a.vertex | flags, b.vertex, c.vertex},
                                  {bits(depth_per_x), bits(depth_per_y), draw_index, primitive}};
  const LaneArray lefts(left), tops(top), rights(right), bottoms(bottom);
  simd::for_each_bit(visible, [&](int lane) {
    const auto write = [&](Triangle& triangle) {
      constexpr std::size_t quarter = sizeof(Triangle) / 4;
      char* bytes = reinterpret_cast<char*>(&triangle);
      for (std::size_t i = 0; i < 4; ++i) std::memcpy(bytes + i * quarter, quarters[i][lane], quarter);
    };
    keep(lane, write, PixelBox{lefts[lane], tops[lane], rights[lane], bottoms[lane]});
  });
}

// Bins the pieces that clipping leaves, all under the triangle's one id. Returns whether there are any.
[[gnu::noinline]] bool set_up_clipped(const Frame& frame, Worker& worker, std::uint32_t draw_index,
                                      std::uint32_t primitive, vec3 (&corners)[3], TriangleId id) {
  const DrawState& draw = frame.draws[draw_index];
  const bool clockwise = runs_clockwise(frame, corners);
  if (!survives_culling(draw, clockwise)) return false;
  const Polygon polygon = clip(frame, corners);
  if (polygon.count < 3) return false;

  // A fan: lane i has the polygon's corners 0, i + 1 and i + 2.
  const auto fan_corner = [&](int k) {
    const auto index = [&](int lane) { return k == 0 ? 0 : std::min(lane + k, polygon.count - 1); };
    return to_screen(frame, load_vectors(polygon.corners, index), 0);
  };
  bool any_piece = false;
  for_each_visible(frame, draw_index, {fan_corner(0), fan_corner(1), fan_corner(2)}, primitive,
                   simd::load(simd::lane_numbers) < polygon.count - 2,
                   [&](int, const auto& write, const PixelBox& box) {
                     write(worker.pieces.emplace_back());
                     use_true_depth(frame, worker.pieces.back());
                     bin_sorted(frame, worker, worker.pieces.back(), id, box);
                     any_piece = true;
                   });
  if (!any_piece) return false;

  Triangle& whole = frame.triangles[id] = {.draw = draw_index, .primitive = primitive};
  std::copy_n(&draw.object.mesh->indices[std::size_t{3} * primitive], 3, whole.vertex);
  if (!clockwise) {
    std::swap(corners[1], corners[2]);
    std::swap(whole.vertex[1], whole.vertex[2]);
  }
  whole.vertex[0] |= Triangle::clipped | (clockwise ? 0 : Triangle::swapped) |
                     (shows_back(draw, clockwise) ? Triangle::back_facing : 0);
  const WeightPlanes<float> planes = weight_planes(frame, corners);
  std::memcpy(static_cast<void*>(&whole), &planes, sizeof planes);
  return true;
}

// Shading needs the record as it is, so the true depth goes in a copy.
[[gnu::noinline]] void bin_large(const Frame& frame, Worker& worker, TriangleId id, const PixelBox& box) {
  Triangle* shape = &frame.triangles[id];
  if (frame.draws[shape->draw].precise) {
    shape = &worker.pieces.emplace_back(*shape);
    use_true_depth(frame, *shape);
  }
  bin_sorted(frame, worker, *shape, id, box);
}

// Sets up `count` triangles, at most one for each lane. Returns the next free id.
TriangleId set_up_lanes(const Frame& frame, Worker& worker, std::uint32_t draw_index, std::uint32_t first,
                        int count, TriangleId id) {
  const DrawState& draw = frame.draws[draw_index];
  const MeshArrays& mesh = *draw.object.mesh;
  const std::uint32_t* indices = &mesh.indices[std::size_t{3} * first];
  std::uint32_t padded[3 * lanes + 1];
  if (first + lanes >= mesh.triangle_count) {
    std::fill_n(padded, std::size(padded), indices[0]);
    std::copy_n(indices, 3 * count, padded);
    indices = padded;
  }

  const auto corner = [&](int k) {
    return project(draw, load_vectors(mesh.positions, [&](int lane) { return indices[3 * lane + k]; }));
  };
  const Vec3 projected[] = {corner(0), corner(1), corner(2)};
  const Int lane_number = simd::load(simd::lane_numbers);
  const Mask present = lane_number < count;
  const Mask whole = needs_no_clipping(frame, projected[0]) && needs_no_clipping(frame, projected[1]) &&
                     needs_no_clipping(frame, projected[2]);

  unsigned to_clip = 0;
  float clip_corners[3][3][lanes];
  if (!simd::all_lanes(whole)) {
    const Int beyond = sides_beyond(frame, projected[0]) & sides_beyond(frame, projected[1]) &
                       sides_beyond(frame, projected[2]);
    to_clip = simd::lane_bits(present && !whole && beyond == 0);
    for (int i = 0; i < 9; ++i) simd::store(projected[i / 3][i % 3], clip_corners[i / 3][i % 3]);
  }
  // Ids must follow the order of the mesh, so clipped triangles take their turn among the others.
  const auto clip_lanes_below = [&](int end) {
    for (; to_clip != 0 && std::countr_zero(to_clip) < end; to_clip &= to_clip - 1) {
      const int lane = std::countr_zero(to_clip);
      vec3 corners[3];
      for (int i = 0; i < 9; ++i) corners[i / 3][i % 3] = clip_corners[i / 3][i % 3][lane];
      if (set_up_clipped(frame, worker, draw_index, first + lane, corners, id)) ++id;
    }
  };

  const FourWords vertices = simd::load_four([&](int lane) { return indices + std::ptrdiff_t{3} * lane; });
  const auto on_screen = [&](int k) { return to_screen(frame, projected[k], vertices.word[k]); };
  const bool is_plain = draw.precise && mesh.triangle_count <= most_triangles_of_a_plain_mesh;
  const int small = is_plain ? 0 : small_triangle;
  for_each_visible(frame, draw_index, {on_screen(0), on_screen(1), on_screen(2)}, lane_number + first,
                   present && whole, [&](int lane, const auto& write, const PixelBox& box) {
                     clip_lanes_below(lane);
                     write(frame.triangles[id]);
                     if (std::max(box.right - box.left, box.bottom - box.top) >= small) {
                       bin_large(frame, worker, id, box);
                     } else if (draw.pass == Alpha::opaque) {
                       bin_small(frame, worker, id, box);
                     } else {
                       bin_sorted(frame, worker, frame.triangles[id], id, box);
                     }
                     ++id;
                   });
  clip_lanes_below(lanes);
  return id;
}

}  // namespace

KILN_FLATTEN void set_up(const Frame& frame, Worker& worker, std::uint32_t draw_index, std::uint32_t first,
                         std::uint32_t last) {
  const DrawState& draw = frame.draws[draw_index];
  const Box* clusters = draw.partly_outside ? draw.object.mesh->clusters : nullptr;
  // Survivors are packed at the start of the ids that these triangles own.
  const TriangleId first_id = frame.first_ids[draw_index] + static_cast<TriangleId>(first);
  TriangleId id = first_id;
  while (first < last) {
    const std::uint32_t cluster = first / MeshArrays::cluster_size;
    const std::uint32_t end = std::min(last, (cluster + 1) * MeshArrays::cluster_size);
    if (!clusters || !is_outside(frame, draw, clusters[cluster])) {
      for (; first < end; first += lanes) {
        id = set_up_lanes(frame, worker, draw_index, first, std::min(lanes, static_cast<int>(end - first)),
                          id);
      }
    }
    first = end;
  }
  worker.binned_triangles += id - first_id;
}

}  // namespace kiln::stages
