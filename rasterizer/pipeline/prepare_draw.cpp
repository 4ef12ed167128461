#include "rasterizer/pipeline/prepare_draw.hpp"

#include <tbb/parallel_for.h>

#include <cstring>
#include <stdexcept>

#include "rasterizer/core/math.hpp"
#include "rasterizer/core/sprite.hpp"
#include "rasterizer/pipeline/default_arithmetic.hpp"

namespace kiln {
namespace {

double pixel_size(const DrawList& list) {
  const double half_fov = list.view.fov / 2;
  const double height = list.view.orthographic
                            ? list.view.height
                            : 2 * math::sin_degrees(half_fov) / math::cos_degrees(half_fov);
  return height / list.height;
}

Placement placement_of(const glm::dmat4& m) {
  return {to_float(m[0]), to_float(m[1]), to_float(m[2]), to_float(m[3])};
}

// Normals turn with the cofactor matrix, which unlike the inverse exists even for an object scaled flat.
void place(const glm::dmat4& to_world, const Box& bounds, DrawState& state) {
  const glm::dvec3 x = to_world[0], y = to_world[1], z = to_world[2];
  const glm::dvec3 across_x = glm::cross(y, z), across_y = glm::cross(z, x), across_z = glm::cross(x, y);
  const double handedness = glm::dot(x, across_x) < 0 ? -1 : 1;
  const double size =
      std::sqrt(glm::dot(across_x, across_x) + glm::dot(across_y, across_y) + glm::dot(across_z, across_z));
  const double scale = size > 0 ? handedness / size : 0;
  state.to_world = placement_of(to_world);
  state.normal_to_world = {to_float(across_x * scale), to_float(across_y * scale),
                           to_float(across_z * scale)};
  state.edge_scale =
      static_cast<float>(handedness / std::max(glm::length(to_double(bounds.high - bounds.low)), 1e-30));
}

Alpha pass_of(const DrawState& state, const Frame& frame) {
  const Alpha alpha = state.object.surface.alpha;
  if (alpha == Alpha::blend) return frame.pixels ? Alpha::blend : Alpha::cutout;
  return state.code->may_discard ? Alpha::cutout : alpha;
}

}  // namespace

World world_of(const DrawList& list) {
  const Placement camera = placement_of(list.view.camera_to_world);
  const auto sun = std::find_if(list.lights.begin(), list.lights.end(),
                                [](const Light& light) { return light.type == LightType::directional; });
  return {.time = list.time,
          .resolution = {float(list.width), float(list.height)},
          .supersample = float(list.supersample),
          .camera = {camera.origin, camera.x, camera.y, -camera.z, list.view.orthographic,
                     float(pixel_size(list))},
          .lights = list.lights,
          .sun = sun == list.lights.end() ? nullptr : &*sun};
}

DrawPreparer::DrawPreparer(const DrawList& list, const Frame& frame, const Stages& stages, Variant variant)
    : list_(list), frame_(frame), stages_(stages), eye_(list.view.camera_to_world[3]) {
  for (const DrawMaterial& material : list.materials) {
    if (!material.effect) throw std::invalid_argument("a material of the draw list has no effect");
    codes_.push_back(&material.effect->code(variant));
  }
  const glm::dmat4& camera = list.view.camera_to_world;
  const double zoom = subpixels / pixel_size(list);
  screen_axes_[0] = glm::dvec3(camera[0]) * zoom;
  screen_axes_[1] = glm::dvec3(camera[1]) * -zoom;
  screen_axes_[2] = -glm::dvec3(camera[2]);
}

std::uint32_t DrawPreparer::prepare(const Draw& draw, FrameArena& arena, DrawState& state) const {
  if (!draw.mesh || draw.material >= codes_.size()) {
    throw std::invalid_argument("a draw has no mesh, or names a material that the draw list lacks");
  }
  const DrawMaterial& material = list_.materials[draw.material];
  glm::dmat4 to_world = draw.to_world;
  state.code = codes_[draw.material];
  state.uniforms = material.uniforms ? material.uniforms : state.code->uniforms.defaults;
  const Surface& surface = material.surface;
  state.object = {&frame_.world, surface.smooth ? &draw.mesh->smoothed() : &draw.mesh->arrays(),
                  placement_of(to_world), draw.velocity, surface};
  if (surface.billboard != Billboard::none) {
    Placement& turned = state.object.placement;
    turned = face_camera(turned, frame_.world.camera, surface.billboard);
    to_world = {{to_double(turned.x), 0}, {to_double(turned.y), 0}, {to_double(turned.z), 0}, to_world[3]};
  }
  if (state.code->prepare) run_object_hook(arena, state, to_world);
  if (!state.object.visible) return 0;
  if (frame_.probe) state.object.reads |= frame_.probe->settings.inputs;

  const PreciseProjection precise = project(to_world, state);
  if (!may_be_seen(draw.mesh->bounds(), state) && !moves_vertices(state)) return 0;
  place(to_world, draw.mesh->bounds(), state);
  state.mirrored = state.edge_scale < 0;
  state.pass = pass_of(state, frame_);
  const bool is_as_given = !moves_vertices(state) && to_world == draw.to_world;
  state.precise =
      is_as_given ? new (arena.allocate<PreciseProjection>(1)) PreciseProjection(precise) : nullptr;
  return state.object.mesh->triangle_count;
}

void DrawPreparer::move_vertices(const Draw& draw, FrameArena& arena, DrawState& state) const {
  run_vertex_hook(arena, state);
  const Box& bounds = draw.mesh->bounds();
  place(glm::dmat4(1), {{}, state.to_world.direction(bounds.high - bounds.low)}, state);
  project(glm::dmat4(1), state);
}

void DrawPreparer::run_object_hook(FrameArena& arena, DrawState& state, glm::dmat4& to_world) const {
  void* uniforms = arena.allocate<std::byte>(state.code->uniforms.size);
  state.uniforms = std::memcpy(uniforms, state.uniforms, state.code->uniforms.size);
  const Placement before = state.object.placement;
  state.code->prepare(uniforms, state.object);

  // What the hook left alone keeps its double precision.
  const Placement& after = state.object.placement;
  if (after.x != before.x) to_world[0] = {to_double(after.x), 0};
  if (after.y != before.y) to_world[1] = {to_double(after.y), 0};
  if (after.z != before.z) to_world[2] = {to_double(after.z), 0};
  to_world[3] += glm::dvec4(to_double(after.origin) - to_double(before.origin), 0);
}

void DrawPreparer::run_vertex_hook(FrameArena& arena, DrawState& state) const {
  MeshArrays& mesh = *new (arena.allocate<MeshArrays>(1)) MeshArrays(*state.object.mesh);
  const std::size_t padded = mesh.vertex_count + 1;
  const auto is_read = [&](Reads members) { return has_any(state.object.reads, members); };
  const MovedVertices moved{
      .positions = arena.allocate<vec3>(padded),
      .normals =
          mesh.normals && is_read(Reads::normal | Reads::tangents) ? arena.allocate<vec3>(padded) : nullptr,
      .uvs = is_read(Reads::uv | Reads::tangents) ? arena.allocate<vec2>(padded) : nullptr,
      .colors = is_read(Reads::color) ? arena.allocate<vec4>(padded) : nullptr,
      .varying = is_read(Reads::varying) ? arena.allocate<vec4>(padded) : nullptr};

  constexpr std::uint32_t vertices_per_job = 4096;
  const auto move = [&](std::uint32_t first) {
    stages_.move_vertices(state, first, std::min(first + vertices_per_job, mesh.vertex_count), moved);
  };
  if (mesh.vertex_count <= vertices_per_job) {
    move(0);
  } else {
    tbb::parallel_for(0u, mesh.vertex_count, vertices_per_job, [&](std::uint32_t first) {
      const DefaultArithmetic arithmetic;
      move(first);
    });
  }

  mesh.positions = moved.positions;
  mesh.normals = moved.normals;
  mesh.uvs = moved.uvs;
  mesh.colors = moved.colors;
  mesh.varying = moved.varying;
  mesh.clusters = nullptr;
  state.object.mesh = &mesh;
}

// The eye is subtracted in double precision, so distance from the origin costs nothing.
PreciseProjection DrawPreparer::project(const glm::dmat4& to_world, DrawState& state) const {
  const glm::dvec3 x = to_world[0], y = to_world[1], z = to_world[2], origin = glm::dvec3(to_world[3]) - eye_;
  const auto row = [&](const glm::dvec3& axis) {
    return Vector<double, 4>(glm::dot(axis, x), glm::dot(axis, y), glm::dot(axis, z), glm::dot(axis, origin));
  };
  const PreciseProjection precise{{row(screen_axes_[0]), row(screen_axes_[1]), row(screen_axes_[2])}};
  state.to_x = vec4(precise.rows[0]);
  state.to_y = vec4(precise.rows[1]);
  state.to_distance = vec4(precise.rows[2]);
  return precise;
}

// Also notes the distance of the box, and whether a side of the view cuts it.
bool DrawPreparer::may_be_seen(const Box& bounds, DrawState& state) const {
  const vec4 centre(bounds.low * 0.5f + bounds.high * 0.5f, 1);
  const vec3 half = bounds.high * 0.5f - bounds.low * 0.5f;
  const float distance = dot(state.to_distance, centre);
  state.distance = std::isnan(distance) ? 0 : distance;

  const vec4 one(0, 0, 0, 1), divisor = list_.view.orthographic ? one : state.to_distance;
  // A pixel wide of the image, which is more than rounding can move a vertex.
  const vec2 reach = (frame_.world.resolution + 2) * (subpixels / 2);
  const vec4 sides[] = {divisor * reach.x + state.to_x, divisor * reach.x - state.to_x,
                        divisor * reach.y + state.to_y, divisor * reach.y - state.to_y, state.to_distance};
  state.partly_outside = false;
  for (const vec4& side : sides) {
    const float height = dot(side, centre);
    const float radius = dot(vec3(std::abs(side.x), std::abs(side.y), std::abs(side.z)), half);
    if (height < -radius) return false;
    if (height < radius) state.partly_outside = true;
  }
  return true;
}

}  // namespace kiln
