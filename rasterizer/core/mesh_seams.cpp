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

// Finds a slot for each hash, among at least twice as many as are needed.
template <class Value>
class HashTable {
 public:
  explicit HashTable(std::size_t count) : slots_(std::bit_ceil(2 * count)) {}

  Value& operator[](std::uint64_t hash) {
    for (std::size_t i = hash >> 32;; ++i) {
      auto& [key, value] = slots_[i & (slots_.size() - 1)];
      if (key == 0) key = hash;
      if (key == hash) return value;
    }
  }

 private:
  std::vector<std::pair<std::uint64_t, Value>> slots_;
};

void find_seams_among(const MeshArrays& mesh, std::size_t first, std::size_t count, std::uint8_t* seams) {
  const std::uint32_t* vertices = &mesh.indices[3 * first];
  std::vector<std::uint64_t> hashes(3 * count);
  for (std::size_t i = 0; i < hashes.size(); ++i) hashes[i] = hash_of_vertex(mesh, vertices[i]);
  const auto next = [](std::size_t corner, int steps) { return corner - corner % 3 + (corner + steps) % 3; };

  // Each edge is walked with its triangle on the left in the texture. The neighbour that carries the texture
  // on walks it the other way. An edge is known by the difference of its ends' hashes, and counts the ways.
  HashTable<std::uint8_t> ways(hashes.size());
  std::vector<const std::uint8_t*> ways_opposite(hashes.size());
  for (std::size_t corner = 0; corner < hashes.size(); corner += 3) {
    const vec2 a = mesh.uvs[vertices[corner + 1]] - mesh.uvs[vertices[corner]];
    const vec2 b = mesh.uvs[vertices[corner + 2]] - mesh.uvs[vertices[corner]];
    const bool is_mirrored = a.x * b.y < a.y * b.x;
    for (std::size_t k = corner; k < corner + 3; ++k) {
      const std::uint64_t from = hashes[next(k, 1)], to = hashes[next(k, 2)];
      std::uint8_t& way = ways[std::max(from, to) - std::min(from, to)];
      way |= (from < to) == is_mirrored ? 1 : 2;
      ways_opposite[k] = &way;
    }
  }

  HashTable<bool> is_on_seam(hashes.size());
  for (std::size_t k = 0; k < hashes.size(); ++k) {
    if (*ways_opposite[k] == 3) continue;
    seams[first + k / 3] |= Seams::opposite(k % 3);
    is_on_seam[hashes[next(k, 1)]] = is_on_seam[hashes[next(k, 2)]] = true;
  }
  for (std::size_t k = 0; k < hashes.size(); ++k) {
    if (is_on_seam[hashes[k]]) seams[first + k / 3] |= Seams::through(k % 3);
  }
}

}  // namespace

std::vector<std::uint8_t> find_seams(const MeshArrays& mesh) {
  std::vector<std::uint8_t> seams(mesh.triangle_count);
  // The caller holds a lock, so this thread must not take on another job that waits for it.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(0u, mesh.triangle_count, triangles_compared, [&](std::uint32_t first) {
      const DefaultArithmetic arithmetic;
      find_seams_among(mesh, first, std::min(triangles_compared, mesh.triangle_count - first), seams.data());
    });
  });
  return seams;
}

}  // namespace kiln
