#include "rasterizer/stages/interpolate.hpp"

namespace kiln::stages {
namespace {

using simd::from_bits;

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
WeightPlanes<Float> weight_planes(const Vec2& first, const Vec2& second, const Vec3& per_distance) {
  const Float area = difference_of_products(first.x, second.y, second.x, first.y);
  const Float rise1 = per_distance.y - per_distance.x, rise2 = per_distance.z - per_distance.x;
  return {Vec3(per_distance.y * second.y, per_distance.y * -second.x, 0),
          Vec3(per_distance.z * -first.y, per_distance.z * first.x, 0),
          Vec3(fma(rise1, second.y, rise2 * -first.y), fma(rise2, first.x, rise1 * -second.x),
               per_distance.x * area)};
}

// The first twelve words of each lane's Triangle.
struct Records {
  FourWords a, b, c;
};

template <Spread spread, class Id>
Records load_records(const Frame& frame, const Id& id) {
  const auto quarter = [&](std::size_t i) {
    return simd::load_four<spread>(
        [&](int lane) { return reinterpret_cast<const char*>(frame.triangles + id(lane)) + 16 * i; });
  };
  return {quarter(0), quarter(1), quarter(2)};
}

void find_weights(const Frame& frame, const Records& records, TriangleTerms& terms) {
  const Int *a = records.a.word, *b = records.b.word, *c = records.c.word;
  terms.flags = c[1];
  terms.anchor = {Float(a[0]), Float(a[1])};
  terms.depths =
      frame.world.camera.orthographic ? Vec3(1) : Vec3(from_bits(b[2]), from_bits(b[3]), from_bits(c[0]));
  terms.weights = weight_planes({Float(a[2] - a[0]), Float(a[3] - a[1])},
                                {Float(b[0] - a[0]), Float(b[1] - a[1])}, terms.depths);

  const Mask clipped = terms.flags > Triangle::clipped - 1;
  if (simd::any_lane(clipped)) [[unlikely]] {
    const auto stored = [&](const Int& x, const Int& y, const Int& z, Vec3& plane) {
      plane = select(clipped, Vec3(from_bits(x), from_bits(y), from_bits(z)), plane);
    };
    stored(a[0], a[1], a[2], terms.weights.first);
    stored(a[3], b[0], b[1], terms.weights.second);
    stored(b[2], b[3], c[0], terms.weights.total);
    terms.anchor = select(clipped, frame.world.resolution * (subpixels / 2), terms.anchor);
    terms.depths = select(clipped, 1, terms.depths);
  }
}

bool is_flat(const DrawState& draw) { return draw.object.surface.flat || !draw.object.mesh->normals; }
bool has_own_tangents(const DrawState& draw) { return draw.object.mesh->tangents && !is_flat(draw); }

// The directions that follow from a triangle's shape.
template <class Corners>
void find_directions(const DrawState& draw, const Corners& corners, TriangleTerms& terms) {
  const MeshArrays& mesh = *draw.object.mesh;
  const bool needs_normal = has_any(draw.object.reads, Reads::normal) && is_flat(draw);
  const bool needs_tangents =
      has_any(draw.object.reads, Reads::tangents) && !has_own_tangents(draw) && mesh.uvs;
  if (!needs_normal && !needs_tangents) return;

  const Varying<3> position = corners.load(mesh.positions);
  const Vec3 first = position.to_first * std::abs(draw.edge_scale),
             second = position.to_second * draw.edge_scale;
  // The corners run clockwise on the screen, so this side faces the camera.
  if (needs_normal) terms.face_normal = normalize(draw.normal_to_world.direction(cross(second, first)));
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

// The centres of a block's pixels, from the top-left of the image.
Vec2 centres(const Packet& packet) {
  return Vec2(IVec2(simd::load(simd::lane_columns) + packet.left, simd::load(simd::lane_rows) + packet.top)) +
         0.5f;
}

// What depends on the pixel alone.
void fill_screen_terms(const World& world, Reads reads, const Packet& packet, Fragment& out) {
  if (!has_any(reads, Reads::frag_coord | Reads::view)) return;
  const Vec2 pixel = centres(packet);
  if (has_any(reads, Reads::frag_coord)) out.frag_coord = {pixel.x, world.resolution.y - pixel.y};
  if (has_any(reads, Reads::view)) {
    const Camera& camera = world.camera;
    const Vec2 slope = (pixel - world.resolution / 2) * (camera.orthographic ? 0 : camera.pixel_size);
    out.view = normalize(fma(slope.y, camera.up, fma(slope.x, -camera.right, -camera.forward)));
  }
}

// The weights as they are on the screen, which make textures swim as on early consoles.
Vec2 affine_weights(const Vec2& weights, const Vec3& per_distance) {
  const Vec3 on_screen = Vec3(1 - weights.x - weights.y, weights) / per_distance;
  return on_screen.yz() / (on_screen.x + on_screen.y + on_screen.z);
}

template <class Corners, class Run>
void fill(const DrawState& draw, const Corners& corners, const TriangleTerms& terms, const Run& run) {
  const Object& object = draw.object;
  const MeshArrays& mesh = *object.mesh;
  const auto reads = [members = object.reads](Reads member) { return has_any(members, member); };

  const Mask front = (terms.flags & Triangle::back_facing) == 0;
  for (std::size_t i = 0; i < run.packets.size(); ++i) {
    const Vec2 offset = fma(centres(run.packets[i]), subpixels, -terms.anchor);
    const auto height = [&](const Vec3& plane) {
      return fma(offset.x, plane.x, fma(offset.y, plane.y, plane.z));
    };
    const WeightPlanes<Float>& planes = terms.weights;
    run.weights[i] = Vec2(height(planes.first), height(planes.second)) * (1 / height(planes.total));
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
  if (object.surface.affine)
    run.each([&](Fragment&, Vec2& weights) { weights = affine_weights(weights, terms.depths); });
  if (reads(Reads::uv)) plain(mesh.uvs, &Fragment::uv);
  if (reads(Reads::uv2)) plain(mesh.uvs2, &Fragment::uv2);
}

// Gives the bits that one_triangle does, for triangles that differ from quad to quad or from lane to lane.
template <Spread spread>
[[gnu::noinline]] KILN_FLATTEN void many_triangles(const Frame& frame, const DrawState& draw,
                                                   const Packet& packet, Fragment& out) {
  const Records records = load_records<spread>(frame, [&](int lane) { return packet.ids[lane]; });
  const Int* vertex = &records.c.word[1];
  const LaneArray<std::int32_t> vertices[] = {LaneArray(vertex[0] & Triangle::index_bits),
                                              LaneArray(vertex[1]), LaneArray(vertex[2])};
  const auto index = [&](int corner, int lane) { return vertices[corner][lane]; };
  const Corners<spread, decltype(index)> corners{index};
  TriangleTerms terms;
  find_weights(frame, records, terms);
  find_directions(draw, corners, terms);
  Vec2 weights;
  fill(draw, corners, terms, Run<1>{std::span<const Packet, 1>(&packet, 1), &weights, &out});
}

[[gnu::noinline]] KILN_FLATTEN void clear(Fragment& fragment, Reads members) {
  for_each_input(fragment, [&]<class T>(Reads reads, const char*, T& value) {
    if (has_any(members, reads)) value = T();
  });
}

}  // namespace

[[gnu::noinline]] KILN_FLATTEN void Interpolator::one_triangle(const Frame& frame, const DrawState& draw,
                                                               std::span<const Packet> run, Fragment* out) {
  const TriangleId id = run[0].id;
  const Triangle& triangle = frame.triangles[id];
  const std::int32_t vertices[] = {triangle.vertex[0] & Triangle::index_bits, triangle.vertex[1],
                                   triangle.vertex[2]};
  const auto index = [&](int corner, int) { return vertices[corner]; };
  const Corners<Spread::one, decltype(index)> corners{index};
  if (id != cached_id_) {
    find_weights(frame, load_records<Spread::one>(frame, [&](int) { return id; }), cached_);
    find_directions(draw, corners, cached_);
    cached_id_ = id;
  }
  fill(draw, corners, cached_, Run<std::dynamic_extent>{run, weights_, out});
}

KILN_FLATTEN void Interpolator::fill_batch(const Frame& frame, const DrawState& draw, const Packet* packets,
                                           FragmentBatch& batch) {
  const Object& object = draw.object;
  for (int i = 0; i < batch.count; ++i) {
    Fragment& out = batch.fragments[i];
    if (out.object != &object) {
      const Reads stale = without(std::exchange(filled_[i], object.reads), object.reads);
      if (stale != Reads::nothing) clear(out, stale);
      out.time = frame.world.time;
      out.resolution = frame.world.resolution;
      out.object = &object;
      out.world = object.world;
    }
    out.discarded = false;
    fill_screen_terms(frame.world, object.reads, packets[i], out);
  }

  for (int first = 0, end = 1; first < batch.count; first = end++) {
    const Packet& packet = packets[first];
    if (packet.spread == Spread::one) {
      while (end < batch.count && packets[end].spread == Spread::one && packets[end].id == packet.id) ++end;
      one_triangle(frame, draw, {packets + first, packets + end}, &batch.fragments[first]);
    } else if (packet.spread == Spread::per_quad) {
      many_triangles<Spread::per_quad>(frame, draw, packet, batch.fragments[first]);
    } else {
      many_triangles<Spread::per_lane>(frame, draw, packet, batch.fragments[first]);
    }
  }
}

}  // namespace kiln::stages
