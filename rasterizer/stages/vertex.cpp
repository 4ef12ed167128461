// Runs an effect's vertex hook and a material's tricks, sixteen vertices at a time, into a mesh in world
// space. Draws with neither skip this stage: set-up projects their corners straight from the mesh.
#include "rasterizer/shading/fragment.hpp"
#include "rasterizer/stages/stages.hpp"
#include "rasterizer/stages/vertex_tricks.hpp"

namespace kiln::stages {
namespace {

template <int N>
void store_vectors(const Vector<Float, N>& values, Vector<float, N>* out, std::uint32_t first, int count) {
  if (!out) return;
  const simd::LaneRecords records(simd::bits(values[0]), simd::bits(values[1]), simd::bits(values[2]),
                                  simd::bits(values[3]));
  for (int lane = 0; lane < count; ++lane) {
    std::memcpy(static_cast<void*>(out + first + lane), records[lane], sizeof *out);
  }
}

}  // namespace

KILN_FLATTEN void move_vertices(const DrawState& draw, std::uint32_t first, std::uint32_t last,
                                const MovedVertices& out) {
  const Object& object = draw.object;
  const MeshArrays& mesh = *object.mesh;
  for (; first < last; first += lanes) {
    const int count = static_cast<int>(std::min<std::uint32_t>(lanes, last - first));
    const auto index = [&](int lane) { return first + std::min(lane, count - 1); };

    Vertex v{.color = Vec4(1), .time = object.world->time, .object = &object, .world = object.world};
    v.local_position = load_vectors(mesh.positions, index);
    v.position = draw.to_world.point(v.local_position);
    if (mesh.normals) v.normal = normalize(draw.normal_to_world.direction(load_vectors(mesh.normals, index)));
    if (mesh.uvs) v.uv = load_vectors(mesh.uvs, index);
    if (mesh.colors) v.color = load_vectors(mesh.colors, index);

    const VertexTricks& tricks = object.surface.tricks;
    if (tricks.wobble > 0) v.position = wobbled(v.position, tricks, v.time);
    if (tricks.snap > 0) v.position = snapped(v.position, tricks.snap, *object.world);
    if (draw.code->vertex && object.moves_vertices) draw.code->vertex(draw.uniforms, v);

    store_vectors(v.position, out.positions, first, count);
    store_vectors(v.normal, out.normals, first, count);
    store_vectors(v.uv, out.uvs, first, count);
    store_vectors(v.color, out.colors, first, count);
    store_vectors(v.varying, out.varying, first, count);
  }
}

}  // namespace kiln::stages
