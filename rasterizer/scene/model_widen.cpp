// The pipeline draws triangles only, so each point and line becomes a quad that faces the camera.
#include <algorithm>
#include <glm/matrix.hpp>

#include "rasterizer/core/affine.hpp"
#include "rasterizer/scene/model_pose.hpp"

namespace kiln {
namespace {

// Widths follow the image's height, so that a supersampled or larger picture looks the same.
double half_width_in_pixels(Topology topology, int image_height) {
  const double pixels_at_720 = topology == Topology::points ? 3 : 1.5;
  return std::max(pixels_at_720 * image_height / 720, pixels_at_720 / 1.5) / 2;
}

// Collects quads. Corners are given in the camera's space and stored in the mesh's.
class Quads {
 public:
  Quads(const MeshArrays& source, const glm::dmat4& to_camera)
      : source_(source), from_camera_(glm::inverse(to_camera)) {}

  // `vertex` lends the corner its other attributes.
  void add_corner(const glm::dvec3& position, std::uint32_t vertex) {
    const auto number = static_cast<std::uint32_t>(data_.positions.size());
    data_.positions.push_back(to_float(affine::point(from_camera_, position)));
    if (source_.normals) data_.normals.push_back(source_.normals[vertex]);
    if (source_.uvs) data_.uvs.push_back(source_.uvs[vertex]);
    if (source_.uvs2) data_.uvs2.push_back(source_.uvs2[vertex]);
    if (source_.colors) data_.colors.push_back(source_.colors[vertex]);
    if (number % 4 == 3) {
      data_.indices.insert(data_.indices.end(),
                           {number - 3, number - 2, number - 1, number - 3, number - 1, number});
    }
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
  for (std::size_t i = 0; i < mesh.triangle_count; ++i) {
    const std::uint32_t first = mesh.indices[3 * i], last = mesh.indices[3 * i + 1];
    const glm::dvec3 a = in_camera(first), b = in_camera(last);
    // The line's direction on the screen, and a quarter turn from it.
    const glm::dvec2 run = view.orthographic ? glm::dvec2(b - a) : glm::dvec2(a) * b.z - glm::dvec2(b) * a.z;
    const double length = glm::length(run);
    const glm::dvec3 along = length > 0 ? glm::dvec3(run / length, 0) : glm::dvec3(1, 0, 0);
    // The pipeline takes a mirrored object's clockwise side for its front.
    const glm::dvec3 across = glm::dvec3(-along.y, along.x, 0) * (determinant < 0 ? -1.0 : 1.0);
    quads.add_corner(a + (across - along) * radius_at(a), first);
    quads.add_corner(a - (across + along) * radius_at(a), first);
    quads.add_corner(b + (along - across) * radius_at(b), last);
    quads.add_corner(b + (along + across) * radius_at(b), last);
  }
  return quads.finish();
}

}  // namespace kiln
