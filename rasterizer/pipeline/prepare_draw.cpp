#include "rasterizer/pipeline/prepare_draw.hpp"

#include <tbb/parallel_for.h>

#include <cstring>
#include <stdexcept>

#include "rasterizer/core/billboard.hpp"
#include "rasterizer/core/default_arithmetic.hpp"

namespace kiln {
namespace {

double pixel_size(const DrawList& list) { return list.view.height_at(1) / list.height; }

Camera camera_of(const View& view, int height) {
  Camera camera = camera_at(view.camera_to_world);
  camera.orthographic = view.orthographic;
  camera.pixel_size = float(view.height_at(1) / height);
  return camera;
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

Alpha drawn_as(const DrawState& state) {
  const Alpha alpha = state.object.surface.alpha;
  return alpha == Alpha::opaque && state.code->may_discard ? Alpha::cutout : alpha;
}

// The furthest that a vertex moves, in the world, if it starts within `distance` along the view axis.
float furthest_move(const DrawState& state, float distance) {
  const Object& object = state.object;
  const World& world = *object.world;
  const VertexTricks& tricks = object.surface.tricks;
  const float sway = 2 * std::max(tricks.wobble, 0.0f);
  const float by_hook = state.code->vertex && object.moves_vertices ? object.vertex_reach : 0;
  const float pixels = (by_hook + std::max(tricks.snap, 0.0f)) * world.supersample;
  // A light's view says nothing of the size of the camera's pixels.
  if (pixels > 0 && world.viewer.position != world.camera.position) return INFINITY;
  return sway + pixels * world.camera.pixel_size * (world.camera.orthographic ? 1 : distance + sway);
}

}  // namespace

World world_of(const DrawList& list) {
  const Camera camera = camera_of(list.view, list.height);
  const auto sun = std::find_if(list.lights.begin(), list.lights.end(),
                                [](const Light& light) { return light.type == LightType::directional; });
  return {.time = list.time,
          .resolution = {float(list.width), float(list.height)},
          .supersample = float(list.supersample),
          .samples = list.samples,
          .camera = camera,
          .viewer = camera,
          .lights = list.lights,
          .sun = sun == list.lights.end() ? nullptr : &*sun};
}

World effect_world_of(const DrawList& list) {
  World world = world_of(list);
  if (const auto& picture = list.shadows_for) {
    world.camera = camera_of(picture->view, picture->height);
    world.resolution = {float(picture->width), float(picture->height)};
  }
  return world;
}

DrawPreparer::DrawPreparer(const DrawList& list, const PassState& pass, const Stages& stages, Variant variant)
    : list_(list),
      pass_(pass),
      stages_(stages),
      eye_(list.view.camera_to_world[3]),
      is_all_backdrop_(std::all_of(list.draws.begin(), list.draws.end(),
                                   [](const Draw& draw) { return draw.is_backdrop; })) {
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
  glm::dmat4 to_world = facing_camera(draw.to_world, pass_.effect_world.camera, material.surface.billboard);
  state.code = codes_[draw.material];
  state.uniforms = material.uniforms ? material.uniforms : state.code->uniforms.defaults;
  const Surface& surface = material.surface;
  state.object = {&pass_.effect_world, surface.smooth ? &draw.mesh->smoothed() : &draw.mesh->arrays(),
                  placement_of(to_world), draw.velocity, surface};
  state.object.placement.facing = surface.billboard;
  if (state.code->prepare) run_object_hook(arena, state, to_world);
  if (!state.object.visible) return 0;
  if (state.object.surface.fins) state.object.mesh = &draw.mesh->with_fins();
  state.is_one_sided = state.object.surface.cull == Cull::back;
  if (list_.shadows_for) prepare_caster(state, to_world);
  if (pass_.probe) state.object.reads |= pass_.probe->settings.inputs;

  const PreciseProjection precise = project(to_world, state);
  state.object.visible = may_be_seen(draw.mesh->bounds(), state);
  if (!state.object.visible) return 0;
  place(to_world, draw.mesh->bounds(), state);
  state.mirrored = state.edge_scale < 0;
  state.alpha = drawn_as(state);
  state.is_backdrop = draw.is_backdrop && !is_all_backdrop_;
  const bool may_miss_centres = pass_.samples > 1 && has_any(state.object.reads, Reads::uv | Reads::uv2);
  state.seams = may_miss_centres && !state.object.surface.fins ? draw.mesh->seams() : nullptr;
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

void DrawPreparer::prepare_caster(DrawState& state, glm::dmat4& to_world) const {
  Object& object = state.object;
  if (state.is_one_sided) object.surface.cull = Cull::none;
  if (object.placement.facing == Billboard::none) return;
  to_world = facing_light(to_world, pass_.effect_world, object.placement.facing);
  object.placement = placement_of(to_world);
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
  const bool needs_normals = is_read(Reads::normal | Reads::tangents) || pass_.targets.normal;
  const MovedVertices moved{
      .positions = arena.allocate<vec3>(padded),
      .normals = mesh.normals && needs_normals ? arena.allocate<vec3>(padded) : nullptr,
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
  const vec2 reach = (pass_.world.resolution + 2) * (subpixels / 2);
  const auto radius_along = [&](const vec4& side) {
    return dot(vec3(std::abs(side.x), std::abs(side.y), std::abs(side.z)), half);
  };
  float margin = 0, margin_behind = 0;
  if (moves_vertices(state)) {
    const float move = furthest_move(state, std::abs(distance) + radius_along(state.to_distance));
    // No side's height changes faster than this with a step in the world.
    margin = move * ((list_.view.orthographic ? 0 : std::max(reach.x, reach.y)) +
                     subpixels / pass_.world.camera.pixel_size);
    margin_behind = move;
  }

  state.partly_outside = false;
  const auto reaches_inside = [&](const vec4& side, float slack) {
    const float height = dot(side, centre), radius = radius_along(side) + slack;
    if (height < radius) state.partly_outside = true;
    return !(height < -radius);
  };
  return reaches_inside(divisor * reach.x + state.to_x, margin) &&
         reaches_inside(divisor * reach.x - state.to_x, margin) &&
         reaches_inside(divisor * reach.y + state.to_y, margin) &&
         reaches_inside(divisor * reach.y - state.to_y, margin) &&
         reaches_inside(state.to_distance, margin_behind);
}

}  // namespace kiln
