// From a mesh to binned triangles, one triangle in each lane.
//
// Each corner is projected where it is used. That repeats a little arithmetic, but it saves writing every
// vertex out and reading it back, and the same vertex always lands on the same subpixel.
#include "rasterizer/stages/bin.hpp"
#include "rasterizer/stages/clip.hpp"
#include "rasterizer/stages/samples.hpp"
#include "rasterizer/stages/triangle_lanes.hpp"
#include "rasterizer/stages/true_depth.hpp"

namespace kiln::stages {
namespace {

Vec3 project(const DrawState& draw, const Vec3& p) {
  const auto row = [&](const vec4& r) { return fma(p.x, r.x, fma(p.y, r.y, fma(p.z, r.z, r.w))); };
  return {row(draw.to_x), row(draw.to_y), row(draw.to_distance)};
}

Float divisor(const PassState& pass, const Vec3& projected) {
  return pass.orthographic ? Float(1) : projected.z;
}

Mask needs_no_clipping(const PassState& pass, const Vec3& projected) {
  const Float limit = guard_band * divisor(pass, projected);
  return abs(projected.x) <= limit && abs(projected.y) <= limit && projected.z >= pass.near &&
         projected.z <= pass.far;
}

// A bit for each side of the view that the point is beyond. The sides are a pixel wide of the image.
Int sides_beyond(const PassState& pass, const Vec3& projected) {
  const Float w = divisor(pass, projected) * (subpixels / 2);
  const Float half_width = w * (pass.width + 2), half_height = w * (pass.height + 2);
  const auto bit = [](const Mask& beyond, int number) { return select(beyond, Int(1 << number), 0); };
  return bit(projected.x < -half_width, 0) | bit(projected.x > half_width, 1) |
         bit(projected.y < -half_height, 2) | bit(projected.y > half_height, 3) |
         bit(projected.z < pass.near, 4) | bit(projected.z > pass.far, 5);
}

bool is_outside(const PassState& pass, const DrawState& draw, const Box& box) {
  const Int lane = simd::load(simd::lane_numbers);
  const BVec3 high((lane & 1) == 0, (lane & 2) == 0, (lane & 4) == 0);
  const LaneArray sides(sides_beyond(pass, project(draw, select(high, box.high, box.low))));
  int shared = sides[0];
  for (int corner = 1; corner < 8; ++corner) shared &= sides[corner];
  return shared != 0;
}

CornerLanes to_screen(const PassState& pass, const Vec3& projected, const Int& vertex) {
  const bool orthographic = pass.orthographic;
  const Float scale = orthographic ? Float(1) : 1 / projected.z;
  const auto snap = [&](const Float& offset, int pixels) {
    return simd::round_small(clamp(offset * scale, -guard_band, guard_band)) + pixels * (subpixels / 2);
  };
  return {snap(projected.x, pass.width), snap(projected.y, pass.height), orthographic ? -projected.z : scale,
          vertex};
}

CornerLanes choose(const Mask& first, const CornerLanes& a, const CornerLanes& b) {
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
void for_each_visible(const PassState& pass, std::uint32_t draw_index, const CornerLanes (&corners)[3],
                      const Int& primitive, const Mask& candidates, Keep keep) {
  const DrawState& draw = pass.draws[draw_index];
  const CornerLanes &a = corners[0], &given_b = corners[1], &given_c = corners[2];
  // Twice the signed area: the cross product of the edges from a. With y downwards, above 0 is clockwise.
  const Float area = difference_of_products(Float(given_b.x - a.x), Float(given_c.y - a.y),
                                            Float(given_c.x - a.x), Float(given_b.y - a.y));
  const Mask clockwise = area > 0;
  const PixelSpan<Int> columns = pixels_between(a.x, given_b.x, given_c.x, pass.samples);
  const PixelSpan<Int> rows = pixels_between(a.y, given_b.y, given_c.y, pass.samples);
  const Int left = max(columns.first, 0), right = min(columns.last, pass.width - 1);
  const Int top = max(rows.first, 0), bottom = min(rows.last, pass.height - 1);
  const unsigned visible = simd::lane_bits(candidates && area != 0 && survives_culling(draw, clockwise) &&
                                           left <= right && top <= bottom);
  if (visible == 0) return;

  const CornerLanes b = choose(clockwise, given_b, given_c), c = choose(clockwise, given_c, given_b);
  // The slope s must give both rises: s·(b − a) = rise_b and s·(c − a) = rise_c. Cramer's rule solves the
  // pair, whose determinant is the area.
  const Float per_area = 1 / abs(area), rise_b = b.depth - a.depth, rise_c = c.depth - a.depth;
  const Float depth_per_x =
      difference_of_products(rise_b, Float(c.y - a.y), rise_c, Float(b.y - a.y)) * per_area;
  const Float depth_per_y =
      difference_of_products(rise_c, Float(b.x - a.x), rise_b, Float(c.x - a.x)) * per_area;
  const Int flags = select(shows_back(draw, clockwise), Int(Triangle::back_facing), 0) |
                    select(clockwise, Int(0), Triangle::swapped);

  const NewTriangles triangles(a, b, c, flags, {depth_per_x, depth_per_y}, draw_index, primitive);
  const LaneArray lefts(left), tops(top), rights(right), bottoms(bottom);
  simd::for_each_bit(visible, [&](int lane) {
    const auto write = [&](Triangle& triangle) { triangles.write(lane, triangle); };
    keep(lane, write, PixelBox{lefts[lane], tops[lane], rights[lane], bottoms[lane]});
  });
}

[[gnu::noinline]] void bin_with_true_depth(const PassState& pass, Worker& worker, const Triangle& piece,
                                           TriangleId id, const PixelBox& box) {
  bin_sorted(pass, worker, piece, &worker.pieces.emplace_back(with_true_depth(pass, piece)), id, box);
}

// Bins the pieces that clipping leaves, all under the triangle's one id. Returns whether there are any.
[[gnu::noinline]] bool set_up_clipped(const PassState& pass, Worker& worker, std::uint32_t draw_index,
                                      std::uint32_t primitive, vec3 (&corners)[3], TriangleId id) {
  const DrawState& draw = pass.draws[draw_index];
  const bool clockwise = runs_clockwise(pass, corners);
  if (!survives_culling(draw, clockwise)) return false;
  const Polygon polygon = clip(pass, corners);
  if (polygon.count < 3) return false;

  // A fan: lane i has the polygon's corners 0, i + 1 and i + 2.
  const auto fan_corner = [&](int k) {
    const auto index = [&](int lane) { return k == 0 ? 0 : std::min(lane + k, polygon.count - 1); };
    return to_screen(pass, load_vectors(polygon.corners, index), 0);
  };
  bool any_piece = false;
  for_each_visible(pass, draw_index, {fan_corner(0), fan_corner(1), fan_corner(2)}, primitive,
                   simd::load(simd::lane_numbers) < polygon.count - 2,
                   [&](int, const auto& write, const PixelBox& box) {
                     Triangle piece;
                     write(piece);
                     bin_with_true_depth(pass, worker, piece, id, box);
                     any_piece = true;
                   });
  if (!any_piece) return false;

  std::int32_t vertices[3];
  std::copy_n(&draw.object.mesh->indices[std::size_t{3} * primitive], 3, vertices);
  if (!clockwise) {
    std::swap(corners[1], corners[2]);
    std::swap(vertices[1], vertices[2]);
  }
  const std::int32_t flags = Triangle::clipped | (clockwise ? 0 : Triangle::swapped) |
                             (shows_back(draw, clockwise) ? Triangle::back_facing : 0);
  Triangle& whole = pass.triangles[id] = {.flagged_vertex = vertices[0] | flags,
                                          .second_vertex = vertices[1],
                                          .third_vertex = vertices[2],
                                          .draw = draw_index,
                                          .primitive = primitive};
  const WeightPlanes<float> planes = weight_planes(pass, corners);
  std::memcpy(whole.clipped_weights, &planes, sizeof planes);
  return true;
}

// Sets up `count` triangles, at most one for each lane. Returns the next free id.
TriangleId set_up_lanes(const PassState& pass, Worker& worker, std::uint32_t draw_index, std::uint32_t first,
                        int count, TriangleId id) {
  const DrawState& draw = pass.draws[draw_index];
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
  const Mask whole = needs_no_clipping(pass, projected[0]) && needs_no_clipping(pass, projected[1]) &&
                     needs_no_clipping(pass, projected[2]);

  unsigned to_clip = 0;
  float clip_corners[3][3][lanes];
  if (!simd::all_lanes(whole)) {
    const Int beyond = sides_beyond(pass, projected[0]) & sides_beyond(pass, projected[1]) &
                       sides_beyond(pass, projected[2]);
    to_clip = simd::lane_bits(present && !whole && beyond == 0);
    for (int i = 0; i < 9; ++i) simd::store(projected[i / 3][i % 3], clip_corners[i / 3][i % 3]);
  }
  // Ids must follow the order of the mesh, so clipped triangles take their turn among the others.
  const auto clip_lanes_below = [&](int end) {
    for (; to_clip != 0 && std::countr_zero(to_clip) < end; to_clip &= to_clip - 1) {
      const int lane = std::countr_zero(to_clip);
      vec3 corners[3];
      for (int i = 0; i < 9; ++i) corners[i / 3][i % 3] = clip_corners[i / 3][i % 3][lane];
      if (set_up_clipped(pass, worker, draw_index, first + lane, corners, id)) ++id;
    }
  };

  const FourWords vertices = simd::load_four([&](int lane) { return indices + std::ptrdiff_t{3} * lane; });
  const auto on_screen = [&](int k) { return to_screen(pass, projected[k], vertices.word[k]); };
  const bool is_plain = draw.precise && mesh.triangle_count <= most_triangles_of_a_plain_mesh;
  const int small = is_plain || draw.is_backdrop ? 0 : small_triangle;
  for_each_visible(pass, draw_index, {on_screen(0), on_screen(1), on_screen(2)}, lane_number + first,
                   present && whole, [&](int lane, const auto& write, const PixelBox& box) {
                     clip_lanes_below(lane);
                     write(pass.triangles[id]);
                     if (std::max(box.right - box.left, box.bottom - box.top) >= small) {
                       bin_with_true_depth(pass, worker, pass.triangles[id], id, box);
                     } else if (draw.alpha == Alpha::opaque) {
                       bin_small(pass, worker, id, box);
                     } else {
                       bin_sorted(pass, worker, pass.triangles[id], nullptr, id, box);
                     }
                     ++id;
                   });
  clip_lanes_below(lanes);
  return id;
}

}  // namespace

KILN_FLATTEN void set_up(const PassState& pass, Worker& worker, std::uint32_t draw_index, std::uint32_t first,
                         std::uint32_t last) {
  const DrawState& draw = pass.draws[draw_index];
  const Box* clusters = draw.partly_outside ? draw.object.mesh->clusters : nullptr;
  // Survivors are packed at the start of the ids that these triangles own.
  const TriangleId first_id = pass.first_ids[draw_index] + static_cast<TriangleId>(first);
  TriangleId id = first_id;
  while (first < last) {
    const std::uint32_t cluster = first / MeshArrays::cluster_size;
    const std::uint32_t end = std::min(last, (cluster + 1) * MeshArrays::cluster_size);
    if (!clusters || !is_outside(pass, draw, clusters[cluster])) {
      for (; first < end; first += lanes) {
        id =
            set_up_lanes(pass, worker, draw_index, first, std::min(lanes, static_cast<int>(end - first)), id);
      }
    }
    first = end;
  }
  worker.binned_triangles += id - first_id;
}

}  // namespace kiln::stages
