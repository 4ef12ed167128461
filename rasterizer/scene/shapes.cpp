#include "rasterizer/scene/shapes.hpp"

#include <functional>

#include "rasterizer/core/math.hpp"
#include "rasterizer/core/transform.hpp"

namespace kiln {
namespace {

using glm::dvec2;
using glm::dvec3;

struct SurfacePoint {
  dvec3 position, normal;
  dvec2 uv;
};

// Adds a sheet of squares. Seen from its front,
// `point`'s first argument grows to the right and its second up.
void add_sheet(MeshData& mesh, int columns, int rows,
               const std::function<SurfacePoint(double, double)>& point) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const SurfacePoint p = point(double(column) / columns, double(row) / rows);
      mesh.positions.push_back(to_float(p.position));
      mesh.normals.push_back(to_float(p.normal));
      mesh.uvs.emplace_back(float(p.uv.x), float(p.uv.y));
    }
  }
  const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const std::vector<vec3>& p = mesh.positions;
    const bool pinched = p[a] == p[b] || p[b] == p[c] || p[c] == p[a];  // As at a sphere's poles.
    if (!pinched) mesh.indices.insert(mesh.indices.end(), {a, b, c});
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t low = first + row * (columns + 1) + column;
      const std::uint32_t high = low + columns + 1;
      add_triangle(low, low + 1, high + 1);
      add_triangle(low, high + 1, high);
    }
  }
}

void add_square(MeshData& mesh, int squares, dvec3 right, dvec3 up, double lift) {
  const dvec3 normal = glm::cross(right, up);
  add_sheet(mesh, squares, squares, [&](double u, double v) {
    return SurfacePoint{right * (u - 0.5) + up * (v - 0.5) + normal * lift, normal, {u, v}};
  });
}

// The level direction at u, with the texture's middle at the front and its seam at the back.
dvec3 outward(double u) { return {-math::sin_degrees(360 * u), 0, -math::cos_degrees(360 * u)}; }

const dvec3 x_axis(1, 0, 0), y_axis(0, 1, 0), z_axis(0, 0, 1);

// `side` is 1 for the top and −1 for the bottom.
void add_cap(MeshData& mesh, int segments, double side) {
  add_sheet(mesh, segments, 1, [&](double u, double v) {
    const dvec3 spoke = outward(u) * (side > 0 ? 1 - v : v) * 0.5;
    return SurfacePoint{spoke + y_axis * side * 0.5, y_axis * side, {0.5 + spoke.x, 0.5 - side * spoke.z}};
  });
}

void add_cube(MeshData& mesh, int squares) {
  for (const dvec3& right : {x_axis, -z_axis, -x_axis, z_axis}) add_square(mesh, squares, right, y_axis, 0.5);
  for (const dvec3& up : {-z_axis, z_axis}) add_square(mesh, squares, x_axis, up, 0.5);
}

SurfacePoint on_sphere(double u, double v) {
  const dvec3 normal = outward(u) * math::sin_degrees(180 * v) - y_axis * math::cos_degrees(180 * v);
  return {normal * 0.5, normal, {u, v}};
}

SurfacePoint on_cylinder(double u, double v) {
  return {outward(u) * 0.5 + y_axis * (v - 0.5), outward(u), {u, v}};
}

SurfacePoint on_cone(double u, double v) {
  return {outward(u) * (0.5 - v / 2) + y_axis * (v - 0.5), glm::normalize(outward(u) + y_axis * 0.5), {u, v}};
}

SurfacePoint on_torus(double u, double v) {
  constexpr double tube_radius = 0.15;
  const dvec3 normal = -outward(u) * math::cos_degrees(360 * v) - y_axis * math::sin_degrees(360 * v);
  return {outward(u) * (0.5 - tube_radius) + normal * tube_radius, normal, {u, v}};
}

}  // namespace

std::shared_ptr<const Mesh> make_shape(Shape shape, int segments) {
  const int squares = std::max(segments, 1);
  const int sides = segments > 0 ? std::max(segments, 3) : 48;
  const int rings = std::max(sides / 4 * 2, 2);  // Even, so that one lies on the equator.
  MeshData mesh;
  switch (shape) {
    case Shape::quad:
      add_square(mesh, squares, x_axis, y_axis, 0);
      break;
    case Shape::plane:
      add_square(mesh, squares, x_axis, -z_axis, 0);
      break;
    case Shape::cube:
      add_cube(mesh, squares);
      break;
    case Shape::sphere:
      add_sheet(mesh, sides, rings, on_sphere);
      break;
    case Shape::cylinder:
      add_sheet(mesh, sides, 1, on_cylinder);
      add_cap(mesh, sides, 1);
      add_cap(mesh, sides, -1);
      break;
    case Shape::cone:
      // One tall triangle to a side would show as facets, because the tip has no one normal.
      add_sheet(mesh, sides, std::max(sides / 6, 1), on_cone);
      add_cap(mesh, sides, -1);
      break;
    case Shape::torus:
      add_sheet(mesh, sides, std::max(rings, 4), on_torus);
      break;
  }
  return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace kiln
