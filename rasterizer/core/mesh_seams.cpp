#include "rasterizer/core/mesh_seams.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <bit>

#include "rasterizer/core/default_arithmetic.hpp"

namespace kiln {
namespace {

constexpr std::uint32_t triangles_compared = 4096;

// Differences of these are compared, so nothing of the input's arithmetic may be left in them.
std::uint64_t stirred(std::uint64_t x) {
  for (int round = 0; round < 2; ++round) x = (x ^ x >> 32) * 0x9e3779b97f4a7c15;
  return x ^ x >> 32;
}

// Equal for vertices with the same position and UV. Adding zero makes −0 into 0.
std::uint64_t hash_of_vertex(const MeshArrays& mesh, std::uint32_t vertex) {
  const auto bits = [](float x) -> std::uint64_t { return std::bit_cast<std::uint32_t>(x + 0.0f); };
  const vec3& position = mesh.positions[vertex];
  const vec2& uv = mesh.uvs[vertex];
  const std::uint64_t place = stirred(stirred(bits(position.x) << 32 | bits(position.y)) + bits(position.z));
  return stirred(place + (bits(uv.x) << 32 | bits(uv.y)));
}

// Each edge is walked with its triangle on the left in the texture. The neighbour that carries the texture on
// walks it the other way, so the difference of the ends' hashes has the opposite sign for it.
void find_seams_among(const MeshArrays& mesh, std::uint32_t first, std::uint32_t end, std::uint8_t* seams) {
  struct Edge {
    std::uint64_t difference = 0;  // 0 in an empty slot.
    std::uint32_t opposite_corner = 0;
  };
  const std::size_t slots = std::bit_ceil(std::size_t{6} * (end - first));
  std::vector<Edge> table(slots);

  for (std::uint32_t triangle = first; triangle < end; ++triangle) {
    const std::uint32_t* vertices = &mesh.indices[std::size_t{3} * triangle];
    const vec2 a = mesh.uvs[vertices[1]] - mesh.uvs[vertices[0]];
    const vec2 b = mesh.uvs[vertices[2]] - mesh.uvs[vertices[0]];
    const bool is_mirrored = a.x * b.y < a.y * b.x;
    std::uint64_t hashes[3];
    for (int k = 0; k < 3; ++k) hashes[k] = hash_of_vertex(mesh, vertices[k]);

    for (int k = 0; k < 3; ++k) {
      const std::uint64_t forward = hashes[(k + 1) % 3] - hashes[(k + 2) % 3];
      const std::uint64_t difference = is_mirrored ? -forward : forward;
      std::size_t slot = (std::min(forward, -forward) >> 32) & (slots - 1);
      while (table[slot].difference != 0 && table[slot].difference != difference &&
             table[slot].difference != -difference) {
        slot = (slot + 1) & (slots - 1);
      }
      Edge& found = table[slot];
      if (found.difference == 0) {
        found = {difference, 3 * triangle + k};
      } else if (found.difference == -difference) {
        seams[triangle] &= ~(1 << k);
        seams[found.opposite_corner / 3] &= ~(1 << found.opposite_corner % 3);
      }
    }
  }
}

}  // namespace

std::vector<std::uint8_t> find_seams(const MeshArrays& mesh) {
  std::vector<std::uint8_t> seams(mesh.triangle_count, 0b111);
  // The caller holds a lock, so this thread must not take on another job that waits for it.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(0u, mesh.triangle_count, triangles_compared, [&](std::uint32_t first) {
      const DefaultArithmetic arithmetic;
      find_seams_among(mesh, first, std::min(first + triangles_compared, mesh.triangle_count), seams.data());
    });
  });
  return seams;
}

}  // namespace kiln
