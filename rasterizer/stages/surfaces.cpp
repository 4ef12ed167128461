#include "rasterizer/stages/surfaces.hpp"

#include "rasterizer/stages/store.hpp"

namespace kiln::stages {

void note_blended(const PassState& pass, const TileArea& tile, const Packet& packet, Mask where, Float depth,
                  const Float& alpha, Worker& worker) {
  const Triangle& triangle = pass.triangles[packet.id];
  const bool is_front = (triangle.flagged_vertex & Triangle::back_facing) == 0;
  alignas(64) float distances[lanes], alphas[lanes];
  simd::store(distance_at(pass, depth), distances);
  simd::store(saturate(alpha), alphas);
  simd::for_each_bit(simd::lane_bits(where && alpha > 0), [&](int lane) {
    const int x = packet.left - tile.left + simd::lane_columns[lane],
              y = packet.top - tile.top + simd::lane_rows[lane];
    if (x < tile.width && y < tile.height && std::isfinite(distances[lane]))
      worker.blended.push_back({y * tile_size + x, distances[lane], alphas[lane], triangle.draw, is_front});
  });
}

KILN_FLATTEN void SurfaceWriter::write(const PassState& pass, const TileArea& tile,
                                       const Visibility<1>& visible) {
  const TargetMemory& targets = pass.targets;
  batch_.start_tile();
  copied_ = nullptr;
  tile.for_each_block([&](int block) {
    const Int ids = visible.blocks[block].owner[0] >> 1;
    if (targets.depth) {
      const Float distance =
          select(ids == nobody, INFINITY, distance_at(pass, visible.blocks[block].depth[0]));
      store_block(pass, tile, block, simd::bits(distance), targets.depth);
    }
    if (targets.id) {
      LaneArray draws(ids);
      for (std::int32_t& id : draws.values) id = id == nobody ? 0 : std::int32_t(pass.triangles[id].draw + 1);
      store_block(pass, tile, block, simd::load(draws.values), targets.id);
    }
    if (targets.normal)
      store_block(pass, tile, block, Vec4(normals(pass, tile, block, ids), 0), targets.normal);
  });
}

// Each round takes the lanes of one draw.
Vec3 SurfaceWriter::normals(const PassState& pass, const TileArea& tile, int block, Int ids) {
  Vec3 all;
  while (simd::any_lane(ids > nobody)) {
    const TriangleId latest = simd::max_of_lanes(ids);
    const std::uint32_t draw = pass.triangles[latest].draw;
    if (std::exchange(copied_, &pass.draws[draw]) != &pass.draws[draw]) {
      draw_ = pass.draws[draw];
      draw_.object.reads = Reads::normal;
    }
    const Mask taken = ids >= pass.first_ids[draw];
    const Int shown = select(taken, ids, latest);
    Packet& packet = batch_.packets[0];
    simd::store(shown, packet.ids);
    packet.describe<1>(tile, block, latest, simd::all_lanes(shown == latest) ? Spread::one : Spread::per_lane,
                       {taken});
    batch_.count = 1;
    batch_.interpolate(pass, draw_);
    all = select(taken, batch_.fragments[0].normal, all);
    ids = select(taken, Int(nobody), ids);
  }
  return all;
}

}  // namespace kiln::stages
