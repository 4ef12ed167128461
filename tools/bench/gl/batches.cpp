#include "tools/bench/gl/batches.hpp"

#include <algorithm>
#include <cstring>
#include <glm/matrix.hpp>
#include <map>
#include <tuple>

#include "rasterizer/core/math.hpp"
#include "rasterizer/core/sprite.hpp"
#include "rasterizer/pipeline/prepare_draw.hpp"

namespace kiln::bench {
namespace {

// GL needs finite clip planes where kiln does not.
constexpr double least_near = 1e-3, most_far = 1e4;

struct Item {
  BatchState state;
  float order = 0;
  int instance = 0;
  int batch = 0;
};

vec3 column(const glm::dmat4& matrix, int i) { return to_float(glm::dvec3(matrix[i])); }

// For a perspective camera, at a distance of 1.
double half_height(const View& view) {
  return view.orthographic ? view.height / 2 : math::tan(view.fov * math::pi / 360);
}

bool is_outside(const Box& box, const Placement& placement, const World& world) {
  const Camera& camera = world.camera;
  const vec3 centre = placement.point((box.low + box.high) / 2) - camera.position;
  const vec3 half = (box.high - box.low) / 2;
  const auto is_beyond = [&](const vec3& normal, float limit) {
    const vec3 reach(std::abs(dot(placement.x, normal)), std::abs(dot(placement.y, normal)),
                     std::abs(dot(placement.z, normal)));
    return dot(centre, normal) - dot(reach, half) > limit;
  };
  const auto is_past_side = [&](const vec3& side, float pixels) {
    const float extent = camera.pixel_size * pixels / 2;
    return camera.orthographic ? is_beyond(side, extent) : is_beyond(side - camera.forward * extent, 0);
  };
  return is_past_side(camera.right, world.resolution.x) || is_past_side(-camera.right, world.resolution.x) ||
         is_past_side(camera.up, world.resolution.y) || is_past_side(-camera.up, world.resolution.y);
}

Instance instance_of(const Object& object, const Texture& original, bool mirrored) {
  const Placement& p = object.placement;
  const Texture& texture = object.surface.texture;
  const float side = mirrored ? -1 : 1;
  Instance instance{
      .normal_to_world = {cross(p.y, p.z) * side, cross(p.z, p.x) * side, cross(p.x, p.y) * side}};
  for (int row = 0; row < 3; ++row) instance.to_world[row] = {p.x[row], p.y[row], p.z[row], p.origin[row]};
  if (texture) {
    const std::size_t cell = texture.first_texel / texture.layout->cell_texels;
    instance.cell_and_flip =
        vec2(static_cast<float>(cell), texture.mapping.u_axis != original.mapping.u_axis);
  }
  return instance;
}

// Such parts of a blended mesh hide each other, which no order of whole objects can show.
bool has_solid_parts(const DrawMaterial& material) {
  return std::string_view(material.effect->info().name) == "reveal";
}

// Blended objects can share a draw call only with their neighbours in the order.
void sort_into_batches(std::vector<Item>& items) {
  std::stable_sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
    return std::tie(a.state.alpha, a.order) < std::tie(b.state.alpha, b.order);
  });
  std::map<BatchState, int> first_with_state;
  for (int i = 0; i < std::ssize(items); ++i) {
    Item& item = items[i];
    item.batch =
        item.state.alpha == Alpha::blend ? i : first_with_state.try_emplace(item.state, i).first->second;
  }
  std::stable_sort(items.begin(), items.end(),
                   [](const Item& a, const Item& b) { return a.batch < b.batch; });
}

}  // namespace

Object run_object_hook(const DrawList& list, const Draw& draw, const World& world, Functor& functor) {
  const DrawMaterial& material = list.materials[draw.material];
  const glm::dmat4& m = draw.to_world;
  Object object{.world = &world,
                .mesh = material.surface.smooth ? &draw.mesh->smoothed() : &draw.mesh->arrays(),
                .placement = {column(m, 0), column(m, 1), column(m, 2), column(m, 3)},
                .velocity = draw.velocity,
                .surface = material.surface};
  object.placement = face_camera(object.placement, world.camera, material.surface.billboard);
  const EffectCode& effect = material.effect->info();
  functor.resize(effect.uniforms.size / sizeof(CacheLine) + 1);
  std::memcpy(functor.data(), material.uniforms ? material.uniforms : effect.uniforms.defaults,
              effect.uniforms.size);
  if (effect.prepare) effect.prepare(functor.data(), object);
  if (object.surface.fins) object.mesh = &draw.mesh->with_fins();
  return object;
}

Batches make_batches(const DrawList& list) {
  const World world = world_of(list);
  Functor functor;
  std::vector<Item> items;
  std::vector<Instance> instances;
  instances.reserve(list.draws.size());
  for (const Draw& draw : list.draws) {
    const Object object = run_object_hook(list, draw, world, functor);
    const Placement& placement = object.placement;
    const Box& box = draw.mesh->bounds();
    if (!object.visible || is_outside(box, placement, world)) continue;
    const bool mirrored = dot(cross(placement.x, placement.y), placement.z) < 0;
    const float distance = length(placement.point((box.low + box.high) / 2) - world.camera.position);
    const Surface& surface = object.surface;
    items.push_back(
        {.state = {draw.material, object.mesh, surface.alpha, surface.cull, surface.flat, mirrored},
         .order = surface.alpha == Alpha::blend ? -distance : distance,
         .instance = static_cast<int>(instances.size())});
    if (surface.alpha == Alpha::blend && has_solid_parts(list.materials[draw.material])) {
      Item solid = items.back();
      solid.state.alpha = Alpha::cutout;
      solid.order = distance;
      items.push_back(solid);
    }
    instances.push_back(instance_of(object, list.materials[draw.material].surface.texture, mirrored));
  }
  sort_into_batches(items);

  Batches result;
  result.instances.reserve(items.size());
  for (const Item& item : items) {
    if (result.batches.empty() || result.batches.back().state != item.state) {
      result.batches.push_back({item.state, static_cast<int>(result.instances.size())});
    }
    ++result.batches.back().instance_count;
    result.instances.push_back(instances[item.instance]);
  }
  return result;
}

glm::mat4 world_to_clip(const DrawList& list) {
  const View& view = list.view;
  const double near = std::max(view.near, least_near),
               far = std::min(view.far, view.orthographic ? most_far : 1e30);
  glm::dmat4 projection(0);
  projection[1][1] = 1 / half_height(view);
  projection[0][0] = projection[1][1] * list.height / list.width;
  projection[2][2] = (view.orthographic ? 1 : near) / (far - near);
  projection[3][2] = projection[2][2] * far;
  projection[2][3] = view.orthographic ? 0 : -1;
  projection[3][3] = view.orthographic ? 1 : 0;
  return {projection * glm::inverse(view.camera_to_world)};
}

}  // namespace kiln::bench
