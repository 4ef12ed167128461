// The pipeline draws triangles only, so each point and line becomes a quad that faces the camera.
#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/matrix.hpp>

#include "rasterizer/core/affine.hpp"
#include "rasterizer/platform/pages.hpp"
#include "rasterizer/scene/model_pose.hpp"

namespace kiln {
namespace {

// Widths follow the image's height, so that a supersampled or larger picture looks the same.
double half_width_in_pixels(Topology topology, int image_height) {
  const double pixels_at_720 = topology == Topology::points ? 3 : 1.5;
  return std::max(pixels_at_720 * image_height / 720, pixels_at_720 / 1.5) / 2;
}

// Room for an attribute at each corner, if the source has it.
template <class T>
std::vector<T> room_for(const T* source, std::size_t corners) {
  std::vector<T> values;
  if (!source) return values;
  values.reserve(corners + 1);  // Mesh appends one.
  make_resident(values.data(), corners * sizeof(T));
  values.resize(corners);
  return values;
}

// A quad for each point or line. Corners are given in the camera's space and stored in the mesh's.
class Quads {
 public:
  Quads(const MeshArrays& source, const glm::dmat4& to_camera)
      : source_(source), from_camera_(glm::inverse(to_camera)) {
    const std::size_t quads = source.triangle_count;
    data_ = {.positions = room_for(source.positions, 4 * quads),
             .normals = room_for(source.normals, 4 * quads),
             .uvs = room_for(source.uvs, 4 * quads),
             .uvs2 = room_for(source.uvs2, 4 * quads),
             .colors = room_for(source.colors, 4 * quads),
             .indices = room_for(source.indices, 6 * quads)};
  }

  // The first two corners take their other attributes from the vertex `first`, and the rest from `last`.
  void set(std::size_t quad, const std::array<glm::dvec3, 4>& corners, std::uint32_t first,
           std::uint32_t last) {
    const auto start = static_cast<std::uint32_t>(4 * quad);
    for (std::uint32_t i = 0; i < 4; ++i) {
      const std::uint32_t to = start + i, from = i < 2 ? first : last;
      data_.positions[to] = to_float(affine::point(from_camera_, corners[i]));
      if (source_.normals) data_.normals[to] = source_.normals[from];
      if (source_.uvs) data_.uvs[to] = source_.uvs[from];
      if (source_.uvs2) data_.uvs2[to] = source_.uvs2[from];
      if (source_.colors) data_.colors[to] = source_.colors[from];
    }
    std::uint32_t* index = &data_.indices[6 * quad];
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) *index++ = start + corner;
  }

  std::shared_ptr<const Mesh> finish() { return std::make_shared<const Mesh>(std::move(data_)); }

 private:
  const MeshArrays& source_;
  glm::dmat4 from_camera_;
  MeshData data_;
};

}  // namespace

std::shared_ptr<const Mesh> widen(const Mesh& thin, Topology topology, const glm::dmat4& to_world,
                                  const View& view, int image_height) {
  const MeshArrays& mesh = thin.arrays();
  const glm::dmat4 to_camera = glm::inverse(view.camera_to_world) * to_world;
  const double determinant = glm::determinant(to_camera);
  if (determinant == 0) return std::make_shared<const Mesh>(MeshData());

  const double radius = half_width_in_pixels(topology, image_height) * view.height_at(1) / image_height;
  // Behind the camera the radius is negative. That keeps the edges straight, and so the visible part right.
  const auto radius_at = [&](const glm::dvec3& p) { return view.orthographic ? radius : -p.z * radius; };
  const auto in_camera = [&](std::uint32_t vertex) {
    return glm::dvec3(to_camera * glm::dvec4(to_double(mesh.positions[vertex]), 1));
  };

  Quads quads(mesh, to_camera);
  const auto widen_one = [&](std::size_t i) {
    const std::uint32_t first = mesh.indices[3 * i], last = mesh.indices[3 * i + 1];
    const glm::dvec3 a = in_camera(first), b = in_camera(last);
    // The line's direction on the screen, and a quarter turn from it.
    const glm::dvec2 run = view.orthographic ? glm::dvec2(b - a) : glm::dvec2(a) * b.z - glm::dvec2(b) * a.z;
    const double length = glm::length(run);
    const glm::dvec3 along = length > 0 ? glm::dvec3(run / length, 0) : glm::dvec3(1, 0, 0);
    // The pipeline takes a mirrored object's clockwise side for its front.
    const glm::dvec3 across = glm::dvec3(-along.y, along.x, 0) * (determinant < 0 ? -1.0 : 1.0);
    quads.set(i,
              {a + (across - along) * radius_at(a), a - (across + along) * radius_at(a),
               b + (along - across) * radius_at(b), b + (along + across) * radius_at(b)},
              first, last);
  };
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, mesh.triangle_count, 8192), [&](const auto& range) {
    for (std::size_t i = range.begin(); i < range.end(); ++i) widen_one(i);
  });
  return quads.finish();
}

}  // namespace kiln
