#include "rasterizer/stages/interpolate.hpp"

#include "rasterizer/stages/seams.hpp"
#include "rasterizer/stages/triangle_lanes.hpp"

namespace kiln::stages {
namespace {

// An attribute at corner 0, and its change from there to corners 1 and 2.
template <int N>
struct Varying {
  Vector<Float, N> start, to_first, to_second;

  Vector<Float, N> at(const Vec2& weights) const {
    return fma(weights.y, to_second, fma(weights.x, to_first, start));
  }
};

// The three corners of the triangle in each lane. index(corner, lane) names their vertices.
template <Spread spread, class Index>
struct Corners {
  Index index;

  template <int N>
  Varying<N> load(const Vector<float, N>* values) const {
    const auto corner = [&](int k) {
      return load_vectors<spread>(values, [&](int lane) { return index(k, lane); });
    };
    const Vector<Float, N> start = corner(0);
    return {start, corner(1) - start, corner(2) - start};
  }
};

// A corner's weight on the screen is the area of the triangle opposite. Multiplying each by 1/distance and
// dividing by their total undoes the perspective.
//
// With `first` and `second` for the edges from corner 0, and p for the offset from it, the areas are
// p × second for corner 1, first × p for corner 2, and what those leave of first × second for corner 0.
WeightPlanes<Float> weight_planes(const Vec2& first, const Vec2& second, const Vec3& per_distance) {
  const Float area = difference_of_products(first.x, second.y, second.x, first.y);
  const Float rise1 = per_distance.y - per_distance.x, rise2 = per_distance.z - per_distance.x;
  return {Vec3(per_distance.y * second.y, per_distance.y * -second.x, 0),
          Vec3(per_distance.z * -first.y, per_distance.z * first.x, 0),
          Vec3(fma(rise1, second.y, rise2 * -first.y), fma(rise2, first.x, rise1 * -second.x),
               per_distance.x * area)};
}

void find_weights(const PassState& pass, const TriangleLanes& triangles, TriangleTerms& terms) {
  const IVec2 start = triangles.place(0);
  terms.flags = triangles.flags();
  terms.anchor = Vec2(start);
  terms.depths = pass.orthographic ? Vec3(1) : triangles.depths();
  terms.weights =
      weight_planes(Vec2(triangles.place(1) - start), Vec2(triangles.place(2) - start), terms.depths);

  const Mask clipped = terms.flags > Triangle::clipped - 1;
  if (simd::any_lane(clipped)) [[unlikely]] {
    const WeightPlanes<Float> stored = triangles.clipped_weights();
    terms.weights = {select(clipped, stored.first, terms.weights.first),
                     select(clipped, stored.second, terms.weights.second),
                     select(clipped, stored.total, terms.weights.total)};
    terms.anchor = select(clipped, vec2(ivec2(pass.width, pass.height)) * (subpixels / 2), terms.anchor);
    terms.depths = select(clipped, 1, terms.depths);
  }
}

bool is_flat(const DrawState& draw) { return draw.object.surface.flat || !draw.object.mesh->normals; }
bool has_own_tangents(const DrawState& draw) { return draw.object.mesh->tangents && !is_flat(draw); }

// The corners run clockwise on the screen, so this is the side that faces the camera.
Vec3 normal_of(const DrawState& draw, const Varying<3>& position) {
  const Vec3 first = position.to_first * std::abs(draw.edge_scale),
             second = position.to_second * draw.edge_scale;
  return normalize(draw.normal_to_world.direction(cross(second, first)));
}

// The directions that follow from a triangle's shape.
template <class Corners>
void find_directions(const DrawState& draw, const Corners& corners, TriangleTerms& terms) {
  const MeshArrays& mesh = *draw.object.mesh;
  const bool needs_normal = has_any(draw.object.reads, Reads::normal) && is_flat(draw);
  const bool needs_tangents =
      has_any(draw.object.reads, Reads::tangents) && !has_own_tangents(draw) && mesh.uvs;
  if (!needs_normal && !needs_tangents) return;

  const Varying<3> position = corners.load(mesh.positions);
  if (needs_normal) terms.face_normal = normal_of(draw, position);
  if (needs_tangents) {
    const Varying<2> uv = corners.load(mesh.uvs);
    const Vec2 &d1 = uv.to_first, &d2 = uv.to_second;
    const Float turn = sign(d1.x * d2.y - d2.x * d1.y);
    const Vec3 e1 = draw.to_world.direction(position.to_first) * turn;
    const Vec3 e2 = draw.to_world.direction(position.to_second) * turn;
    terms.tangent = normalize(e1 * d2.y - e2 * d1.y);
    terms.bitangent = normalize(e2 * d1.x - e1 * d2.x);
  }
}

// Blocks that share their triangles, and each pixel's weights for corners 1 and 2.
template <std::size_t Extent>
struct Run {
  std::span<const Packet, Extent> packets;
  Vec2* weights;
  Fragment* fragments;

  // One attribute at a time, for all the blocks: short loops whose rounds the processor can overlap.
  template <class Fill>
  void each(Fill fill) const {
    for (std::size_t i = 0; i < packets.size(); ++i) fill(fragments[i], weights[i]);
  }
};

template <class Corners, class Run>
void fill_directions(const DrawState& draw, const Corners& corners, const TriangleTerms& terms,
                     const Run& run) {
  const MeshArrays& mesh = *draw.object.mesh;
  const bool reads_normal = has_any(draw.object.reads, Reads::normal);
  const bool reads_tangents = has_any(draw.object.reads, Reads::tangents);
  const bool own_tangents = reads_tangents && has_own_tangents(draw);
  if (reads_tangents && !own_tangents) {
    const Vec3 tangent = mesh.uvs ? terms.tangent : Vec3(), bitangent = mesh.uvs ? terms.bitangent : Vec3();
    run.each([&](Fragment& out, const Vec2&) {
      out.tangent = tangent;
      out.bitangent = bitangent;
    });
  }
  if (own_tangents) {
    const Varying<4> tangents = corners.load(mesh.tangents);
    run.each([&](Fragment& out, const Vec2& weights) {
      const Vec4 tangent = tangents.at(weights);
      out.tangent = normalize(draw.object.placement.direction(tangent.xyz()));
      out.bitangent = out.tangent * (draw.mirrored ? -tangent.w : tangent.w);  // Turned by the normal below.
    });
  }
  if (is_flat(draw)) {
    if (reads_normal) run.each([&](Fragment& out, const Vec2&) { out.normal = terms.face_normal; });
  } else if (reads_normal || own_tangents) {
    const Varying<3> normals = corners.load(mesh.normals);
    run.each([&](Fragment& out, const Vec2& weights) {
      const Vec3 outward = normalize(draw.normal_to_world.direction(normals.at(weights)));
      if (reads_normal) out.normal = select(out.front_facing, outward, -outward);
      if (own_tangents) out.bitangent = normalize(cross(outward, out.bitangent));
    });
  }
}

// The bulge is Hanika's: the weighted mean of the steps that bring the point up to each corner's tangent
// plane.
template <class Corners, class Run>
void fill_shadow_terms(const DrawState& draw, const Corners& corners, const Run& run) {
  const Varying<3> local = corners.load(draw.object.mesh->positions);
  const Vec3 face_normal = normal_of(draw, local);
  run.each([&](Fragment& out, const Vec2&) {
    out.face_normal = face_normal;
    out.bulge = Vec3(0);
  });
  if (is_flat(draw)) return;
  const Varying<3> normals = corners.load(draw.object.mesh->normals);
  const Varying<3> offset{Vec3(0), draw.to_world.direction(local.to_first),
                          draw.to_world.direction(local.to_second)};
  const auto add_corner = [&](const Vec3& place, const Vec3& local_normal, auto weight_of) {
    const Vec3 outward = normalize(draw.normal_to_world.direction(local_normal));
    run.each([&](Fragment& out, const Vec2& weights) {
      const Vec3 normal = select(out.front_facing, outward, -outward);
      out.bulge += normal * (weight_of(weights) * max(dot(place - offset.at(weights), normal), 0));
    });
  };
  add_corner(offset.start, normals.start, [](const Vec2& weights) { return 1 - weights.x - weights.y; });
  add_corner(offset.to_first, normals.start + normals.to_first,
             [](const Vec2& weights) { return weights.x; });
  add_corner(offset.to_second, normals.start + normals.to_second,
             [](const Vec2& weights) { return weights.y; });
}

// Where a block is shaded, in pixels from the top-left of the image.
Vec2 places_of(const Packet& packet) {
  if (packet.places) [[unlikely]]
    return *packet.places + vec2(ivec2(packet.left, packet.top));
  return lane_centres(packet.left, packet.top);
}

// What depends on the pixel alone.
void fill_screen_terms(const World& world, Reads reads, const Packet& packet, Fragment& out) {
  if (!has_any(reads, Reads::frag_coord | Reads::view)) return;
  const Vec2 place = places_of(packet);
  if (has_any(reads, Reads::frag_coord)) {
    const Vec2 pixel = packet.places ? floor(place) + 0.5f : place;
    out.frag_coord = {pixel.x, world.resolution.y - pixel.y};
  }
  if (has_any(reads, Reads::view)) {
    const Camera& camera = world.camera;
    const Vec2 slope = (place - world.resolution / 2) * (camera.orthographic ? 0 : camera.pixel_size);
    out.view = normalize(fma(slope.y, camera.up, fma(slope.x, -camera.right, -camera.forward)));
  }
}

Vec2 weights_at(const TriangleTerms& terms, const Vec2& place) {
  const Vec2 offset = fma(place, subpixels, -terms.anchor);
  const auto height = [&](const Vec3& plane) {
    return fma(offset.x, plane.x, fma(offset.y, plane.y, plane.z));
  };
  const WeightPlanes<Float>& planes = terms.weights;
  return Vec2(height(planes.first), height(planes.second)) * (1 / height(planes.total));
}

// The weights as they are on the screen, which make textures swim as on early consoles.
Vec2 affine_weights(const Vec2& weights, const Vec3& per_distance) {
  const Vec3 on_screen = Vec3(1 - weights.x - weights.y, weights) / per_distance;
  return on_screen.yz() / (on_screen.x + on_screen.y + on_screen.z);
}

// Moves the weights of the pixels whose centres are past a seam.
template <class Run>
void keep_within_seams(const PassState& pass, const DrawState& draw, const TriangleTerms& terms,
                       const Run& run) {
  const auto is_whole = [](const Packet& packet) {
    return packet.places || simd::all_lanes(packet.covered.every_sample());
  };
  std::size_t i = std::find_if_not(run.packets.begin(), run.packets.end(), is_whole) - run.packets.begin();
  if (i == run.packets.size()) return;
  const SeamBounds bounds(pass, draw, run.packets[0], terms.flags);
  for (; i < run.packets.size(); ++i) {
    const Packet& packet = run.packets[i];
    const Mask strays =
        packet.covered.any_sample() && !packet.covered.every_sample() && !bounds.hold(run.weights[i]);
    if (!simd::any_lane(strays)) continue;
    const Vec2 inside = places_of(packet) + centroid_offset(packet.covered);
    run.weights[i] = select(strays, weights_at(terms, inside), run.weights[i]);
  }
}

template <class Corners, class Run>
void fill(const PassState& pass, const DrawState& draw, const Corners& corners, const TriangleTerms& terms,
          const Run& run) {
  const Object& object = draw.object;
  const MeshArrays& mesh = *object.mesh;
  const auto reads = [members = object.reads](Reads member) { return has_any(members, member); };

  const Mask front = (terms.flags & Triangle::back_facing) == 0;
  for (std::size_t i = 0; i < run.packets.size(); ++i) {
    run.weights[i] = weights_at(terms, places_of(run.packets[i]));
    run.fragments[i].front_facing = front;
  }

  // An attribute that the mesh lacks is zero.
  const auto plain = [&]<int N>(const Vector<float, N>* values, Vector<Float, N> Fragment::*member) {
    const Varying<N> varying = values ? corners.load(values) : Varying<N>();
    run.each([&](Fragment& out, const Vec2& weights) {
      out.*member = values ? varying.at(weights) : varying.start;
    });
  };
  if (reads(Reads::position)) {
    const Varying<3> positions = corners.load(mesh.positions);
    const Placement to_world = draw.to_world;
    const vec4 to_distance = draw.to_distance;
    run.each([&](Fragment& out, const Vec2& weights) {
      const Vec3 local = positions.at(weights);
      out.position = to_world.point(local);
      out.depth = dot(local, to_distance.xyz()) + to_distance.w;
    });
    if (pass.has_shadows) [[unlikely]]
      fill_shadow_terms(draw, corners, run);
  }
  if (reads(Reads::color)) {
    const vec4 tint = object.surface.color;
    if (mesh.colors) {
      const Varying<4> colors = corners.load(mesh.colors);
      run.each([&](Fragment& out, const Vec2& weights) { out.color = colors.at(weights) * tint; });
    } else {
      run.each([&](Fragment& out, const Vec2&) { out.color = tint; });
    }
  }
  if (reads(Reads::normal | Reads::tangents)) fill_directions(draw, corners, terms, run);
  if (reads(Reads::varying)) plain(mesh.varying, &Fragment::varying);
  if (reads(Reads::barycentric)) {
    const Mask as_given = (terms.flags & Triangle::swapped) == 0;
    run.each([&](Fragment& out, const Vec2& weights) {
      out.barycentric = {1 - weights.x - weights.y, select(as_given, weights, weights.yx())};
    });
  }
  if (!reads(Reads::uv | Reads::uv2)) return;
  if (draw.seams) keep_within_seams(pass, draw, terms, run);
  if (object.surface.affine)
    run.each([&](Fragment&, Vec2& weights) { weights = affine_weights(weights, terms.depths); });
  if (reads(Reads::uv)) plain(mesh.uvs, &Fragment::uv);
  if (reads(Reads::uv2)) plain(mesh.uvs2, &Fragment::uv2);
}

// Gives the bits that one_triangle does, for triangles that differ from quad to quad or from lane to lane.
template <Spread spread>
[[gnu::noinline]] KILN_FLATTEN void many_triangles(const PassState& pass, const DrawState& draw,
                                                   const Packet& packet, Fragment& out) {
  const auto triangles =
      TriangleLanes::load<spread>(pass.triangles, [&](int lane) { return packet.ids[lane]; });
  const LaneArray<std::int32_t> vertices[] = {LaneArray(triangles.vertex(0)), LaneArray(triangles.vertex(1)),
                                              LaneArray(triangles.vertex(2))};
  const auto index = [&](int corner, int lane) { return vertices[corner][lane]; };
  const Corners<spread, decltype(index)> corners{index};
  TriangleTerms terms;
  find_weights(pass, triangles, terms);
  find_directions(draw, corners, terms);
  Vec2 weights;
  fill(pass, draw, corners, terms, Run<1>{std::span<const Packet, 1>(&packet, 1), &weights, &out});
}

[[gnu::noinline]] KILN_FLATTEN void clear(Fragment& fragment, Reads members) {
  for_each_input(fragment, [&]<class T>(Reads reads, const char*, T& value) {
    if (has_any(members, reads)) value = T();
  });
}

}  // namespace

[[gnu::noinline]] KILN_FLATTEN void Interpolator::one_triangle(const PassState& pass, const DrawState& draw,
                                                               std::span<const Packet> run, Fragment* out) {
  const TriangleId id = run[0].id;
  const Triangle& triangle = pass.triangles[id];
  const std::int32_t vertices[] = {triangle.flagged_vertex & Triangle::index_bits, triangle.second_vertex,
                                   triangle.third_vertex};
  const auto index = [&](int corner, int) { return vertices[corner]; };
  const Corners<Spread::one, decltype(index)> corners{index};
  if (id != cached_id_) {
    find_weights(pass, TriangleLanes::load<Spread::one>(pass.triangles, [&](int) { return id; }), cached_);
    find_directions(draw, corners, cached_);
    cached_id_ = id;
  }
  fill(pass, draw, corners, cached_, Run<std::dynamic_extent>{run, weights_, out});
}

KILN_FLATTEN void Interpolator::fill_batch(const PassState& pass, const DrawState& draw,
                                           const Packet* packets, FragmentBatch& batch) {
  const Object& object = draw.object;
  for (int i = 0; i < batch.count; ++i) {
    Fragment& out = batch.fragments[i];
    if (out.object != &object) {
      const Reads stale = without(std::exchange(filled_[i], object.reads), object.reads);
      if (stale != Reads::nothing) clear(out, stale);
      out.time = pass.world.time;
      out.resolution = pass.world.resolution;
      out.object = &object;
      out.world = object.world;
    }
    out.discarded = false;
    fill_screen_terms(pass.world, object.reads, packets[i], out);
  }

  for (int first = 0, end = 1; first < batch.count; first = end++) {
    const Packet& packet = packets[first];
    if (packet.spread == Spread::one) {
      while (end < batch.count && packets[end].spread == Spread::one && packets[end].id == packet.id) ++end;
      one_triangle(pass, draw, {packets + first, packets + end}, &batch.fragments[first]);
    } else if (packet.spread == Spread::per_quad) {
      many_triangles<Spread::per_quad>(pass, draw, packet, batch.fragments[first]);
    } else {
      many_triangles<Spread::per_lane>(pass, draw, packet, batch.fragments[first]);
    }
  }
}

}  // namespace kiln::stages
