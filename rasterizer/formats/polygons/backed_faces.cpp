// A face is backed if, at each of its corners, a face that points the other way has a corner over the same
// spot.
#include "rasterizer/formats/polygons/backed_faces.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <tuple>

#include "rasterizer/core/transform.hpp"

namespace kiln {
namespace {

// The two sides of a bent quad are not quite opposite if they are cut along different diagonals.
constexpr double opposite_cosine = -0.8;
// Comparing every pair of corners at a point takes quadratic time. At busier points, the other corners
// decide.
constexpr std::size_t most_corners_compared = 256;

using Face = std::array<vec3, 3>;

// Of any length.
glm::dvec3 normal_of(const Face& face) {
  return glm::cross(to_double(face[1]) - to_double(face[0]), to_double(face[2]) - to_double(face[0]));
}

// Rules out nearly every face of an ordinary mesh without sorting anything. It notes, under the hash of each
// point, along which of ±x, ±y and ±z the faces there mainly point.
class Sieve {
 public:
  explicit Sieve(std::size_t faces) : ways_(std::bit_ceil(2 * faces)) {}

  void add(const Face& face) {
    const glm::dvec3 normal = normal_of(face);
    const std::uint8_t way = ways_of(normal, 1);
    for (const vec3& point : face) {
      std::atomic<std::uint8_t>& ways = ways_[slot(point)];
      if ((ways.load(std::memory_order_relaxed) & way) != way) ways.fetch_or(way, std::memory_order_relaxed);
    }
  }

  bool may_be_backed(const Face& face) const {
    const std::uint8_t opposite = ways_of(-normal_of(face), 0.1);
    return std::ranges::all_of(face, [&](const vec3& point) { return (ways_[slot(point)] & opposite) != 0; });
  }

 private:
  // A bit for each way in which the direction goes by at least this share of its largest part.
  static std::uint8_t ways_of(const glm::dvec3& direction, double share) {
    const glm::dvec3 size = glm::abs(direction);
    const double least = share * std::max({size.x, size.y, size.z});
    unsigned ways = 0;
    for (int i = 0; i < 3; ++i) ways |= unsigned(size[i] >= least) << (2 * i + (direction[i] < 0));
    return least > 0 ? ways : 0;
  }

  std::size_t slot(const vec3& point) const {
    std::uint64_t hash = 0;
    // Adding 0 makes −0 and 0 the same.
    for (int i = 0; i < 3; ++i)
      hash = std::rotl((hash ^ std::bit_cast<std::uint32_t>(point[i] + 0.0f)) * 0x9e3779b97f4a7c15, 32);
    return hash & (ways_.size() - 1);
  }

  std::vector<std::atomic<std::uint8_t>> ways_;
};

struct FaceCorner {
  vec3 point;
  std::uint32_t corner;

  auto place() const { return std::tie(point.x, point.y, point.z); }
};

// A face's corner, as directions of length 1.
struct Wedge {
  glm::dvec3 first, second, normal;

  Wedge(const Face& face, std::size_t k)
      : first(glm::normalize(to_double(face[(k + 1) % 3]) - to_double(face[k]))),
        second(glm::normalize(to_double(face[(k + 2) % 3]) - to_double(face[k]))),
        normal(glm::normalize(normal_of(face))) {}

  // Whether it faces the other way, and holds the line down the middle of `other`.
  bool backs(const Wedge& other) const {
    if (!(glm::dot(normal, other.normal) < opposite_cosine)) return false;
    const glm::dvec3 middle = glm::cross(other.normal, other.first - other.second);
    const double slack = -1e-4 * glm::length(middle);
    // Seen from the other's side, this one runs from `second` to `first`.
    return glm::dot(glm::cross(second, middle), other.normal) >= slack &&
           glm::dot(glm::cross(middle, first), other.normal) >= slack &&
           glm::dot(middle, glm::cross(normal, first - second)) > 0;
  }
};

// Clears the mark of each face that has a corner which no marked face backs. `corners` are sorted by place.
template <class FaceAt>
std::vector<bool> keep_backed(const std::vector<bool>& marked, std::span<const FaceCorner> corners,
                              FaceAt face_at) {
  std::vector<bool> kept = marked;
  std::vector<Wedge> wedges;
  std::vector<std::uint32_t> faces;
  for (std::size_t first = 0, end = 0; first < corners.size(); first = end) {
    wedges.clear();
    faces.clear();
    for (; end < corners.size() && corners[end].place() == corners[first].place(); ++end) {
      const std::uint32_t face = corners[end].corner / 3;
      if (!marked[face]) continue;
      faces.push_back(face);
      wedges.emplace_back(face_at(face), corners[end].corner % 3);
    }
    if (wedges.size() > most_corners_compared) continue;
    for (std::size_t i = 0; i < wedges.size(); ++i) {
      if (std::ranges::none_of(wedges, [&](const Wedge& wedge) { return wedge.backs(wedges[i]); }))
        kept[faces[i]] = false;
    }
  }
  return kept;
}

}  // namespace

std::vector<bool> find_backed_faces(std::span<const vec3> positions, std::size_t triangles,
                                    const std::function<std::uint32_t(std::size_t)>& index_of) {
  const auto face_at = [&](std::size_t t) {
    return Face{positions[index_of(3 * t)], positions[index_of(3 * t + 1)], positions[index_of(3 * t + 2)]};
  };
  Sieve sieve(triangles);
  std::vector<std::uint8_t> passes(triangles);
  tbb::parallel_for(std::size_t{0}, triangles, [&](std::size_t t) { sieve.add(face_at(t)); });
  tbb::parallel_for(std::size_t{0}, triangles,
                    [&](std::size_t t) { passes[t] = sieve.may_be_backed(face_at(t)); });

  std::vector<bool> backed(triangles);
  std::vector<FaceCorner> corners;
  for (std::uint32_t t = 0; t < triangles; ++t) {
    if (!passes[t]) continue;
    backed[t] = true;
    for (std::uint32_t corner = 3 * t; corner < 3 * t + 3; ++corner)
      corners.push_back({positions[index_of(corner)], corner});
  }
  tbb::parallel_sort(corners, [](const FaceCorner& a, const FaceCorner& b) { return a.place() < b.place(); });
  // Twice, since what backs a face must be backed too. The sides of a low pyramid do not back its base.
  backed = keep_backed(keep_backed(backed, corners, face_at), corners, face_at);
  if (std::find(backed.begin(), backed.end(), true) == backed.end()) return {};
  return backed;
}

}  // namespace kiln
