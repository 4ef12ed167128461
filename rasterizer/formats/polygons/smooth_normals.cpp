// A corner's normal is the mean, weighted by area,
// over the faces around its position that it is smoothed with.
#include "rasterizer/formats/polygons/smooth_normals.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <numeric>

namespace kiln {
namespace {

// Faces that meet at more than 40 degrees keep their edge:
// chamfers stay crisp, and ten sides make a cylinder.
constexpr float crease_cosine = 0.766f;
constexpr float same_side_cosine = 0.01f;
// Comparing every pair of faces at a position takes quadratic time. Busier positions stay flat.
constexpr std::size_t most_faces_compared = 128;

struct Face {
  vec3 normal;
  float area = 0;  // In a unit that suits the mesh's size.
};

std::vector<Face> measure_faces(const PolygonMesh& mesh, std::span<const vec3> positions) {
  float reach = 1e-30f;
  for (const vec3& p : positions) reach = std::max({reach, std::abs(p.x), std::abs(p.y), std::abs(p.z)});
  const float scale = 1000 / reach;  // Keeps the squares of areas within the range of floats.
  std::vector<Face> faces(mesh.corners.size() / 3);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const auto point = [&](int k) { return positions[mesh.corners[3 * i + k].position]; };
    const vec3 product = cross((point(1) - point(0)) * scale, (point(2) - point(0)) * scale);
    faces[i] = {normalize(product), length(product)};
  }
  return faces;
}

// The corners that lack a normal, sorted by position.
struct Fans {
  std::vector<std::uint32_t> corners;
  std::vector<std::uint32_t> starts;  // Position p has the corners from starts[p] up to starts[p + 1].

  std::span<std::uint32_t> between(std::size_t first_position, std::size_t end_position) {
    return {corners.data() + starts[first_position], corners.data() + starts[end_position]};
  }
};

template <class Visit>
void each_corner_without_normal(const PolygonMesh& mesh, Visit visit) {
  for (std::size_t i = 0; i < mesh.runs.size(); ++i) {
    if (mesh.runs[i].topology != Topology::triangles) continue;
    const std::size_t end = 3 * mesh.end_of_run(i);
    for (auto corner = static_cast<std::uint32_t>(3 * mesh.runs[i].first); corner < end; ++corner) {
      if (mesh.corners[corner].normal == Corner::none) visit(corner, mesh.corners[corner].position);
    }
  }
}

Fans find_fans(const PolygonMesh& mesh, std::size_t position_count) {
  Fans fans;
  fans.starts.resize(position_count + 2);
  each_corner_without_normal(mesh,
                             [&](std::uint32_t, std::uint32_t position) { ++fans.starts[position + 2]; });
  std::partial_sum(fans.starts.begin(), fans.starts.end(), fans.starts.begin());
  fans.corners.resize(fans.starts.back());
  each_corner_without_normal(mesh, [&](std::uint32_t corner, std::uint32_t position) {
    fans.corners[fans.starts[position + 1]++] = corner;
  });
  return fans;
}

// Makes the normals for a run of positions. Their corners get indices into `normals`, for now.
class Smoother {
 public:
  Smoother(PolygonMesh& mesh, std::span<const Face> faces) : mesh_(mesh), faces_(faces) {}

  std::vector<vec3> normals;

  // `fan` is all the corners at one position.
  void smooth(std::span<std::uint32_t> fan) {
    const auto by_group = [&](std::uint32_t a, std::uint32_t b) { return group(a) < group(b); };
    if (!std::is_sorted(fan.begin(), fan.end(), by_group)) std::stable_sort(fan.begin(), fan.end(), by_group);
    for (auto first = fan.begin(); first != fan.end();) {
      const auto end = group(*first) == group(fan.back())
                           ? fan.end()
                           : std::upper_bound(first, fan.end(), *first, by_group);
      smooth_group({first, end});
      first = end;
    }
  }

 private:
  std::uint32_t group(std::uint32_t corner) const { return mesh_.smoothing_groups[corner / 3]; }
  const Face& face(std::uint32_t corner) const { return faces_[corner / 3]; }

  // The sum over the faces whose normals have at least this cosine with `direction`.
  vec3 sum_near(std::span<const std::uint32_t> corners, const vec3& direction, float cosine) const {
    vec3 sum;
    for (const std::uint32_t corner : corners) {
      if (dot(face(corner).normal, direction) >= cosine) sum += face(corner).normal * face(corner).area;
    }
    return sum;
  }

  // Whether every face is within half the crease angle of their mean, as on most of a smooth surface.
  bool is_gentle(std::span<const std::uint32_t> corners, const vec3& mean) const {
    constexpr float half_crease_cosine = 0.94f;
    return std::all_of(corners.begin(), corners.end(), [&](std::uint32_t corner) {
      return dot(face(corner).normal, mean) >= half_crease_cosine;
    });
  }

  void smooth_group(std::span<const std::uint32_t> corners) {
    const std::uint32_t id = group(corners[0]);
    const vec3 mean = normalize(sum_near(corners, {}, -1));
    // The two sides of a sheet would cancel each other out, even in one group.
    const bool has_two_sides =
        std::ranges::any_of(corners, [&](std::uint32_t c) { return mesh_.is_backed(c / 3); });
    const bool goes_by_angle = id == smoothing::by_angle || (id != smoothing::off && has_two_sides);
    const float cosine = id == smoothing::by_angle ? crease_cosine : same_side_cosine;
    const bool shares_mean =
        goes_by_angle ? is_gentle(corners, mean) : id != smoothing::off && mean != vec3();
    const bool compares = goes_by_angle && corners.size() <= most_faces_compared;
    const std::size_t first_new = normals.size();
    for (const std::uint32_t corner : corners) {
      const vec3& own = face(corner).normal;
      assign(corner,
             shares_mean ? mean
             : compares  ? normalize(sum_near(corners, own, cosine))
                         : own,
             first_new);
    }
  }

  // Equal normals at one position share an index, so that their corners can share a vertex.
  void assign(std::uint32_t corner, const vec3& normal, std::size_t first_new) {
    std::size_t i = first_new;
    const std::size_t end = std::min(normals.size(), first_new + most_faces_compared);
    while (i < end && normals[i] != normal) ++i;
    if (i == end) {
      i = normals.size();
      normals.push_back(normal);
    }
    mesh_.corners[corner].normal = static_cast<std::uint32_t>(i);
  }

  PolygonMesh& mesh_;
  std::span<const Face> faces_;
};

// Each job has its own list of normals.
// They are joined in order, so the number of threads makes no difference.
void smooth_all(PolygonMesh& mesh, std::span<const vec3> positions) {
  Fans fans;
  std::vector<Face> faces;
  tbb::parallel_invoke([&] { fans = find_fans(mesh, positions.size()); },
                       [&] { faces = measure_faces(mesh, positions); });

  constexpr std::size_t per_job = 2048;
  const auto end_of = [&](std::size_t job) { return std::min((job + 1) * per_job, positions.size()); };
  std::vector<Smoother> jobs((positions.size() + per_job - 1) / per_job, Smoother(mesh, faces));
  tbb::parallel_for(std::size_t{0}, jobs.size(), [&](std::size_t job) {
    for (std::size_t p = job * per_job; p < end_of(job); ++p) jobs[job].smooth(fans.between(p, p + 1));
  });
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    const auto first = static_cast<std::uint32_t>(mesh.normals.size());
    for (const std::uint32_t corner : fans.between(job * per_job, end_of(job)))
      mesh.corners[corner].normal += first;
    mesh.normals.insert(mesh.normals.end(), jobs[job].normals.begin(), jobs[job].normals.end());
  }
}

}  // namespace

void add_missing_normals(PolygonMesh& mesh, std::span<const vec3> positions) {
  // Some exporters write zeros where they have no normal.
  const auto is_unusable = [](const vec3& normal) { return !(dot(normal, normal) > 0); };
  if (std::any_of(mesh.normals.begin(), mesh.normals.end(), is_unusable)) {
    for (Corner& corner : mesh.corners) {
      if (corner.normal != Corner::none && is_unusable(mesh.normals[corner.normal]))
        corner.normal = Corner::none;
    }
  }
  const auto is_flat = [](std::uint32_t group) { return group == smoothing::off; };
  const auto has_normal = [](const Corner& corner) { return corner.normal != Corner::none; };
  if (mesh.normals.empty() ? std::all_of(mesh.smoothing_groups.begin(), mesh.smoothing_groups.end(), is_flat)
                           : std::all_of(mesh.corners.begin(), mesh.corners.end(), has_normal)) {
    return;
  }
  smooth_all(mesh, positions);
}

}  // namespace kiln
