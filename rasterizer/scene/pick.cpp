#include "rasterizer/scene/pick.hpp"

#include "rasterizer/core/affine.hpp"
#include "rasterizer/core/billboard.hpp"

namespace kiln {
namespace {

using glm::dvec3;

struct Ray {
  dvec3 start, direction;
};

Ray ray_through(const DrawList& list, const glm::dvec2& pixel) {
  const View& view = list.view;
  const glm::dvec2 offset =
      glm::dvec2(2 * pixel.x + 1 - list.width, list.height - 2 * pixel.y - 1) / double(list.height);
  const Ray seen = view.orthographic ? Ray{dvec3(offset * view.height * 0.5, 0), {0, 0, -1}}
                                     : Ray{dvec3(0), dvec3(offset * affine::half_angle_slope(view.fov), -1)};
  return {affine::point(view.camera_to_world, seen.start),
          affine::direction(view.camera_to_world, seen.direction)};
}

// Möller and Trumbore's test, from either side. Infinity for a miss.
double distance_to(const Ray& ray, const dvec3& a, const dvec3& b, const dvec3& c) {
  constexpr double slack = 1e-9;  // So that no ray slips between two triangles.
  const dvec3 p = glm::cross(ray.direction, c - a);
  const dvec3 q = glm::cross(ray.start - a, b - a);
  const dvec3 solution =
      dvec3(glm::dot(p, ray.start - a), glm::dot(q, ray.direction), glm::dot(q, c - a)) / glm::dot(p, b - a);
  const bool inside = solution.x >= -slack && solution.y >= -slack && solution.x + solution.y <= 1 + slack;
  return inside && solution.z > 0 ? solution.z : HUGE_VAL;
}

}  // namespace

std::optional<dvec3> pick(const DrawList& list, const glm::dvec2& pixel,
                          const std::function<bool(const Draw&)>& chosen) {
  const Ray ray = ray_through(list, pixel);
  const Camera camera = camera_at(list.view.camera_to_world);
  double nearest = HUGE_VAL;
  for (const Draw& draw : list.draws) {
    if (!chosen(draw)) continue;
    const MeshArrays& mesh = draw.mesh->arrays();
    const glm::dmat4 to_world =
        facing_camera(draw.to_world, camera, list.materials[draw.material].surface.billboard);
    const auto corner = [&](std::size_t i) {
      return affine::point(to_world, to_double(mesh.positions[mesh.indices[i]]));
    };
    for (std::size_t i = 0; i < std::size_t{3} * mesh.triangle_count; i += 3) {
      nearest = std::min(nearest, distance_to(ray, corner(i), corner(i + 1), corner(i + 2)));
    }
  }
  if (nearest == HUGE_VAL) return std::nullopt;
  return ray.start + ray.direction * nearest;
}

}  // namespace kiln
